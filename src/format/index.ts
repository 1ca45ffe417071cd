export { type EquationOptions, formatEquation } from "./equation.ts";

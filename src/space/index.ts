// The public names of this directory.
export { fitLineND, fitPlane, type LineND, type Plane, type SpaceOptions } from "./fit.ts";
export type { SpaceAccessors, SpacePoints } from "./input.ts";
export { computeResidualsND } from "./residuals.ts";

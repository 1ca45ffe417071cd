// The public names of this directory.
export { type FindLinesOptions, type FoundLine, type FoundLines, findLines } from "./find-lines.ts";
export { fitRobust, type RobustFit, type RobustOptions } from "./fit-robust.ts";

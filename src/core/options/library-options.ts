import { INFERENCE_OPTIONS } from "./inference-options.ts";
import { METHOD_OPTIONS } from "./method-options.ts";
import { POINT_OPTIONS } from "./point-options.ts";
import { ROBUST_OPTIONS } from "./robust-options.ts";

/** Every option of the library. The order is that of the command's help. */
export const LIBRARY_OPTIONS = {
  ...INFERENCE_OPTIONS,
  ...POINT_OPTIONS,
  ...METHOD_OPTIONS,
  ...ROBUST_OPTIONS,
};

// Recovers a camera's 3×4 projection matrix from a known target. Run: node examples/camera-calibration.ts
import { measurePixels, printEstimates } from "./print-estimates.ts";

/** K[R | t] over its last entry: a focal length of 900 pixels, the centre at (630, 360), half a metre away. */
const camera = [
  [0.36, -1.62, 1.44, 540],
  [0.12, 0.96, 1.68, 180],
  [-2 / 1500, -1 / 1500, 2 / 1500, 1],
];

/** Marks on three faces of a cube, in millimetres. Marks on a single plane would not fix the camera. */
const face = [40, 80, 120].flatMap((a) => [40, 80, 120].map((b) => [a, b]));
const marks = face.flatMap(([a, b]) => [
  [a, b, 0],
  [a, 0, b],
  [0, a, b],
]);

printEstimates(marks, measurePixels(camera, marks));

// A pinhole camera above the origin of the floor, and the pixels that it measures.
import { type Matrix, multiplyMatrices, projectPoint } from "../../../../examples/projective.ts";
import { createRandom } from "../../../core/random.ts";
import type { Point } from "../../../index.ts";
import { addScaled, movePolar } from "../state/geometry.ts";
import { MAX_MATCHES, type MatchScene } from "../state/matches.ts";

export const PHOTO_SIZE: Point = [640, 480];

/** In centimeters. */
const CAMERA_HEIGHT = 500;
/** The y on the floor that appears at the center of the photograph. */
const TARGET_Y = 425;
/** Pixels per centimeter there. The focal length follows the tilt, so that the grid fills the photograph. */
const MAGNIFICATION = 0.95;
/** Links depend on it. */
const SEED = 1;

const random = createRandom(SEED);
const ERRORS = Array.from({ length: MAX_MATCHES }, (): Point => [random.normal(), random.normal()]);

/** From the floor to pixels, with v upward. h₃₃ is the depth of the floor's origin, so it is 0 at `tilt` 0. */
export function createHomography(tilt: number): Matrix {
  const [cosine, sine] = movePolar([0, 0], tilt, 1);
  const pose = [
    [1, 0, 0],
    [0, sine, -CAMERA_HEIGHT * cosine],
    [0, cosine, CAMERA_HEIGHT * sine],
  ];
  const focalLength = MAGNIFICATION * (TARGET_Y * cosine + CAMERA_HEIGHT * sine);
  const [, targetV] = projectPoint(pose, [0, TARGET_Y]);
  const intrinsics = [
    [focalLength, 0, PHOTO_SIZE[0] / 2],
    [0, focalLength, PHOTO_SIZE[1] / 2 - focalLength * targetV],
    [0, 0, 1],
  ];
  return multiplyMatrices(intrinsics, pose);
}

export function mapPoint(homography: Matrix, point: Point): Point {
  const [u, v] = projectPoint(homography, point);
  return [u, v];
}

/** The adjugate, which is the inverse up to scale. */
export function invertHomography(homography: Matrix): Matrix {
  const getEntry = (row: number, column: number): number => homography[row % 3][column % 3];
  return [0, 1, 2].map((j) =>
    [0, 1, 2].map(
      (i) =>
        getEntry(i + 1, j + 1) * getEntry(i + 2, j + 2) - getEntry(i + 1, j + 2) * getEntry(i + 2, j + 1),
    ),
  );
}

export function measureTargets({ matches, tilt, pixelNoise }: MatchScene): Point[] {
  const homography = createHomography(tilt);
  return matches.map(({ id, source, offset }) =>
    addScaled(addScaled(mapPoint(homography, source), ERRORS[id], pixelNoise), offset),
  );
}

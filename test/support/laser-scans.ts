// Simulated laser scans of furnished rooms, in the format that `scoreScans` reads.
import { createRandom } from "../../src/core/random.ts";
import { createArray } from "./noisy-lines.ts";

const MAX_RANGE = 40;

/** The four sides of a rectangle, as [x0, y0, x1, y1]. */
function createRectangle([x, y], width, height, angle = 0) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => [
    x + (cos * u * width - sin * v * height) / 2,
    y + (sin * u * width + cos * v * height) / 2,
  ]);
  return corners.map((corner, i) => [...corner, ...corners[(i + 1) % 4]]);
}

/** Interrupts a wall by recessed doors, some of which are open. */
function addDoors([x0, y0, x1, y1], uniform) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [ux, uy] = [(x1 - x0) / length, (y1 - y0) / length];
  const getPoint = (t, depth) => [x0 + ux * t + uy * depth, y0 + uy * t - ux * depth];
  const walls = [];
  for (let start = 0; start < length;) {
    const door = Math.min(length, start + uniform(1, 5));
    const end = Math.min(length, door + uniform(0.6, 1.2));
    const depth = uniform(0.1, 0.4);
    walls.push([...getPoint(start, 0), ...getPoint(door, 0)]);
    for (const t of [door, end]) walls.push([...getPoint(t, 0), ...getPoint(t, depth)]);
    if (uniform(0, 1) < 0.6) walls.push([...getPoint(door, depth), ...getPoint(end, depth)]);
    start = end;
  }
  return walls;
}

/** Walls and circles [x, y, radius], around a scanner at the origin. */
function createRoom(size, objectCount, uniform) {
  const [width, height] = [uniform(0.3, 1) * size, uniform(0.15, 0.8) * size];
  const center = [uniform(-0.35, 0.35) * width, uniform(-0.3, 0.3) * height];
  const walls = createRectangle(center, width, height).flatMap((wall) => addDoors(wall, uniform));
  walls.push(...createRectangle(center, width + uniform(3, 8), height + uniform(3, 8)));
  const circles = [];
  for (let remaining = uniform(0.3, 1.5) * objectCount; remaining > 0; remaining--) {
    const [x, y] = [center[0] + uniform(-0.5, 0.5) * width, center[1] + uniform(-0.5, 0.5) * height];
    if (Math.hypot(x, y) < 1.3) continue;
    const kind = uniform(0, 1);
    const createLeg = () => [x + uniform(-0.4, 0.4), y + uniform(-0.4, 0.4), uniform(0.015, 0.06)];
    if (kind < 0.4)
      walls.push(
        ...createRectangle([x, y], uniform(0.3, 1.5), uniform(0.3, 0.8), kind < 0.24 ? 0 : uniform(0, 3)),
      );
    else circles.push(...(kind < 0.55 ? [[x, y, uniform(0.1, 0.3)]] : createArray(7, createLeg)));
  }
  return { walls, circles };
}

function castRay({ walls, circles }, angle) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let range = 2 * MAX_RANGE;
  for (const [x0, y0, x1, y1] of walls) {
    const determinant = dx * (y1 - y0) - dy * (x1 - x0);
    const distance = (x0 * (y1 - y0) - y0 * (x1 - x0)) / determinant;
    const fraction = (x0 * dy - y0 * dx) / determinant;
    if (distance > 0 && fraction >= 0 && fraction <= 1) range = Math.min(range, distance);
  }
  for (const [x, y, radius] of circles) {
    const projection = x * dx + y * dy;
    const discriminant = projection ** 2 - x * x - y * y + radius ** 2;
    if (projection > 0 && discriminant > 0) range = Math.min(range, projection - Math.sqrt(discriminant));
  }
  return range;
}

export const BUILDINGS = {
  offices: { size: 12, objectCount: 14, noise: 0.01 },
  halls: { size: 25, objectCount: 40, noise: 0.015 },
};

/** Scans of 360 rays over 180°, in metres, rounded to 1 cm. */
export function simulateScans({ size, objectCount, noise }, scanCount, seed) {
  const random = createRandom(seed);
  const uniform = (low, high) => low + (high - low) * random.uniform();
  const ranges = createArray(scanCount, () => {
    const room = createRoom(size, objectCount, uniform);
    const heading = uniform(0, 2 * Math.PI);
    const measureRange = (i) => castRay(room, heading + (i * Math.PI) / 360) + noise * random.normal();
    return createArray(360, (i) => Math.round(100 * measureRange(i)) / 100);
  });
  return { stepDegrees: 0.5, maxRange: MAX_RANGE, ranges };
}

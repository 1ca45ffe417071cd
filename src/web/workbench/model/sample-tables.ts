// Seeded synthetic tables. The first line of each says so, and stays in a saved copy.
import type { Point } from "../../../core/points.ts";
import { createRandom } from "../../../core/random.ts";

function formatCsv(description: string, header: string[], rows: string[][]): string {
  return `# Synthetic data: ${description}\n${[header, ...rows].map((row) => row.join(",")).join("\n")}\n`;
}

export function createWellTable(): string {
  const random = createRandom(7);
  const rows = Array.from({ length: 48 }, (_, i) => {
    const date = new Date(Date.UTC(2017, 2 * i, 15)).toISOString().slice(0, 10);
    return [date, (41.8 - (0.12 * i) / 6 + 0.16 * random.normal()).toFixed(2)];
  });
  return formatCsv("a level that falls by 0.12 m a year", ["Date", "Water level (m)"], rows);
}

export function createCalibrationTable(): string {
  const random = createRandom(5);
  const rows = [0, 2, 4, 6, 8, 10]
    .flatMap((concentration) => [concentration, concentration])
    .map((concentration) => [
      String(concentration),
      (0.02 + 0.083 * concentration + 0.011 * random.normal()).toFixed(3),
    ]);
  return formatCsv("an absorbance of 0.02 plus 0.083 for each mg/L", ["Nitrate (mg/L)", "Absorbance"], rows);
}

export function createGrowthTable(): string {
  const random = createRandom(3);
  const rows = Object.entries({ Daylight: 4.1, Red: 3.9, Blue: 2.9 }).flatMap(([light, rate]) =>
    Array.from({ length: 14 }, (_, i) => {
      const day = 3 + i;
      return [light, String(day), (6 + rate * day + 2.4 * random.normal()).toFixed(1)];
    }),
  );
  return formatCsv("growth of 4.1, 3.9 and 2.9 mm a day", ["Light", "Age (days)", "Height (mm)"], rows);
}

export function createAssayTable(): string {
  const random = createRandom(13);
  const measure = (truth: number): string => (truth * (1 + 0.04 * random.normal())).toFixed(2);
  const rows = Array.from({ length: 60 }, (_, i) => {
    const level = 2.5 * 8 ** random.uniform();
    return [`S${i + 101}`, measure(level), measure(1.06 * level)];
  });
  return formatCsv(
    "the candidate reads 6% above the reference",
    ["Sample", "Reference (mmol/L)", "Candidate (mmol/L)"],
    rows,
  );
}

export function createIsochronTable(): string {
  const random = createRandom(4);
  const rows = Array.from({ length: 12 }, (_, i) => {
    const parent = 60 + 70 * i + 50 * random.uniform();
    const daughter = 0.45 + 0.0062 * parent;
    const errorScale = 1 + random.uniform();
    const [sx, sy, rho] = [
      errorScale * (5 + 0.008 * parent),
      errorScale * (0.04 + 0.008 * daughter),
      0.4 + 0.4 * random.uniform(),
    ];
    const [shared, independent] = [random.normal(), random.normal()];
    const [x, y] = [
      parent + sx * shared,
      daughter + sy * (rho * shared + Math.sqrt(1 - rho * rho) * independent),
    ];
    return [
      `R${i + 1}`,
      x.toFixed(1),
      (2 * sx).toFixed(1),
      y.toFixed(3),
      (2 * sy).toFixed(3),
      rho.toFixed(2),
    ];
  });
  return formatCsv(
    "an isochron of slope 0.0062 and initial ratio 0.45",
    ["Aliquot", "187Re/188Os", "2s Re", "187Os/188Os", "2s Os", "rho"],
    rows,
  );
}

/** The corners of a room in metres, seen from a scanner at the origin. */
const ROOM: Point[] = [
  [-3.4, -2.3],
  [4.2, -1.7],
  [4.1, 0.6],
  [2.4, 2.7],
  [-3.7, 2.2],
];
const RAY_COUNT = 540;

export function createRoomTable(): string {
  const random = createRandom(2);
  const rows = Array.from({ length: RAY_COUNT }, (_, i) => {
    const [cos, sin] = [Math.cos, Math.sin].map((trigonometric) =>
      trigonometric((2 * Math.PI * i) / RAY_COUNT),
    );
    const distances = ROOM.map(([x0, y0], corner) => {
      const [x1, y1] = ROOM[(corner + 1) % ROOM.length];
      return (x0 * y1 - x1 * y0) / (cos * (y1 - y0) - sin * (x1 - x0));
    });
    const wall = Math.min(...distances.filter((distance) => distance > 0));
    const range =
      random.uniform() < 0.1 ? wall * (0.25 + 0.7 * random.uniform()) : wall + 0.025 * random.normal();
    return [(range * cos).toFixed(3), (range * sin).toFixed(3)];
  });
  return formatCsv("a scan of five walls in which one ray in ten stops short", ["x (m)", "y (m)"], rows);
}

// Deming with its jackknife beside R's mcr, York beside scipy.odr, and planes beside ml-pca.
import { PCA } from "ml-pca";
import { analyze, fitLineND, fitPlane } from "../src/index.ts";
import { generateNoisyLine } from "./support/data.ts";
import { runPeer } from "./support/peers.ts";
import { printTable } from "./support/table.ts";
import { measureContenders } from "./support/timing.ts";

function compareWithPeer(job: string, peerName: string, peer, run) {
  const { ms } = measureContenders({ ms: run });
  const difference = peer && Math.abs(run().slope / peer.slope - 1).toExponential(0);
  return {
    job,
    "orthofit, ms": ms,
    peer: peerName,
    "peer, ms": peer?.ms,
    "times as fast": peer && peer.ms / ms,
    "slopes differ by": difference,
  };
}

const assay = generateNoisyLine(5000);
const positive = { x: assay.x.map((x) => x + 20), y: assay.y.map((y) => y + 20) };
const large = generateNoisyLine(1e5);
const [sx, sy] = [5, 7].map((period) => large.x.map((_, i) => 2 + (2 * (i % period)) / period));

printTable("Fits with their intervals", [
  compareWithPeer(
    "Deming, jackknife, 5,000",
    "mcr",
    runPeer("deming.R", { ...assay, method: "Deming" }),
    () => analyze(assay, { method: "deming" }),
  ),
  compareWithPeer(
    "Proportional Deming, jackknife, 5,000",
    "mcr",
    runPeer("deming.R", { ...positive, method: "WDeming" }),
    () => analyze(positive, { method: "deming", errors: "proportional" }),
  ),
  compareWithPeer("York, 100,000", "scipy.odr", runPeer("odr.py", [large.x, large.y, sx, sy]), () =>
    analyze(large, { method: "york", sx, sy }),
  ),
]);

const { x, y } = generateNoisyLine(1e6);
const rows = Array.from(generateNoisyLine(1e6, { seed: 2 }).x, (z, i) => [
  x[i] + 612_345,
  y[i] + 5_412_345,
  z,
]);
const times = measureContenders(
  {
    fitPlane: () => fitPlane(rows),
    fitLineND: () => fitLineND(rows),
    "ml-pca, covariance": () => new PCA(rows, { method: "covarianceMatrix" }),
    "ml-pca, SVD": () => new PCA(rows),
  },
  { rounds: 3 },
);
printTable(
  "A million points in 3-D",
  Object.entries(times).map(([fit, ms]) => ({ fit, ms })),
);

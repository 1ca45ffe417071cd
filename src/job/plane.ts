// Table and job → one plane for each group.
import { fitPlane, type Plane } from "../space/fit.ts";
import type { Table } from "../table/table.ts";
import type { TableDescription } from "./description.ts";
import { tryFit } from "./fit-groups.ts";
import type { PlaneJob } from "./job.ts";
import { getLibraryOptions } from "./library-options.ts";
import type { Failure } from "./outcome.ts";
import { type Pass, type PointGroup, readJobPoints } from "./read.ts";
import { validateJob } from "./validate.ts";

export interface PlaneFit extends Plane {
  readonly method: "plane";
  readonly n: number;
}

export interface PlaneOutcome extends TableDescription {
  readonly groups: readonly (PointGroup & { readonly fit: PlaneFit | Failure })[];
}

export async function runPlaneJob(
  table: Table,
  job: PlaneJob,
  pass: Pick<Pass, "keepRows"> = {},
): Promise<PlaneOutcome> {
  validateJob(job);
  const { description, groups } = await readJobPoints(table, job, { ...pass, axes: ["x", "y", "z"] });
  const fitGroup = ({ points }: PointGroup): PlaneFit => ({
    method: "plane",
    n: points.weights?.filter((weight) => weight > 0).length ?? points.x.length,
    ...fitPlane(points, getLibraryOptions(description.job, "space", points)),
  });
  return {
    ...description,
    groups: groups.map((group) => ({ ...group, fit: tryFit("plane", () => fitGroup(group), group.points) })),
  };
}

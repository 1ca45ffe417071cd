import { resolve } from "node:path";

/** Published data sets that may not be redistributed; only `npm run test:public` reads them. */
export const PUBLIC_DATA = resolve(process.env.PUBLIC_DATA ?? "../shared/public");

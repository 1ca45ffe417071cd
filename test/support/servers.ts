// Installs PostgreSQL and Spark from conda-forge, and runs them on loopback for the length of a test file.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const IS_ROOT = process.getuid?.() === 0;
/** PostgreSQL refuses to run as root, so for root it runs as nobody, from a directory that nobody can read. */
const NOBODY = IS_ROOT ? { uid: 65534, gid: 65534 } : {};
const PREFIX = join(IS_ROOT ? "/var/cache" : join(homedir(), ".cache"), "orthofit/engines");
const PACKAGES = ["postgresql", "pyspark=4.1", "openjdk=17"];
const START_TIMEOUT_SECONDS = 300;

/** Vitest's global setup. */
export function setup() {
  const markerFile = join(PREFIX, "installed");
  if (existsSync(markerFile)) return;
  const installer = ["micromamba", "mamba", "conda"].find(
    (name) => spawnSync(name, ["--version"]).status === 0,
  );
  if (!installer)
    throw new Error("The engine tests install from conda-forge. Put micromamba or conda on PATH.");
  rmSync(PREFIX, { recursive: true, force: true });
  const flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix", PREFIX];
  execFileSync(installer, ["create", ...flags, ...PACKAGES], { stdio: "inherit" });
  writeFileSync(markerFile, "");
}

/** `connect(port)` is tried until it succeeds. Gives its result, the port, and a function that stops the server. */
export async function startPostgres(connect) {
  const directory = mkdtempSync(join(tmpdir(), "orthofit-postgres-"));
  if (IS_ROOT) chownSync(directory, NOBODY.uid, NOBODY.gid);
  const data = join(directory, "data");
  const settings = ["--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync"];
  execFileSync(join(PREFIX, "bin/initdb"), [data, ...settings], { ...NOBODY, cwd: directory });
  const port = await findFreePort();
  const flags = ["-D", data, "-h", "127.0.0.1", "-p", port, "-k", directory];
  return startServer("postgres", flags, { ...NOBODY, cwd: directory }, port, connect);
}

export async function startSpark(connect) {
  const directory = mkdtempSync(join(tmpdir(), "orthofit-spark-"));
  const port = await findFreePort();
  const settings = ["ui.enabled=false", "driver.host=127.0.0.1", "sql.shuffle.partitions=4"];
  const hive = [`thrift.port=${port}`, "thrift.bind.host=127.0.0.1", "authentication=NOSASL"];
  const flags = [
    ...[
      "--master",
      "local-cluster[2,1,1024]",
      ...settings.flatMap((setting) => ["--conf", `spark.${setting}`]),
    ],
    ...["--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2", "spark-internal"],
    ...hive.flatMap((setting) => ["--hiveconf", `hive.server2.${setting}`]),
  ];
  const env = {
    ...process.env,
    PATH: join(PREFIX, "bin") + delimiter + process.env.PATH,
    JAVA_HOME: join(PREFIX, "lib/jvm"),
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_HOSTNAME: "localhost",
    SPARK_SCALA_VERSION: "2.13",
  };
  return startServer("spark-submit", flags, { cwd: directory, env }, port, connect);
}

async function startServer(program, flags, options, port, connect) {
  const logFile = join(options.cwd, "log");
  const log = openSync(logFile, "w");
  // In a group of its own, so that stopping it stops its workers too.
  const server = spawn(join(PREFIX, "bin", program), flags, {
    ...options,
    detached: true,
    stdio: ["ignore", log, log],
  });
  const exited = once(server, "exit");
  const stop = async () => {
    if (server.exitCode === null) process.kill(-server.pid, "SIGINT");
    await exited;
    rmSync(options.cwd, { recursive: true, force: true, maxRetries: 5 });
  };
  for (let second = 0; second < START_TIMEOUT_SECONDS && server.exitCode === null; second++) {
    const client = await connect(port).catch(() => sleep(1000));
    if (client) return { client, port, stop };
  }
  const output = readFileSync(logFile, "utf8").slice(-4000);
  await stop();
  throw new Error(`${program} did not start:\n${output}`);
}

async function findFreePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  return String(port);
}

// Runs generated programs one after another under mocks: `node main.js JOBS.json RESULTS.json`.

import * as pulumi from "@pulumi/pulumi";
import { readFileSync, writeFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { Mocks, type Wire } from "./mocks";
import { Monitor } from "./monitor";
import { printed } from "./options";
import { type Schema, findResource, load } from "./schema";
import { standIn } from "./stand-in";

interface Job {
  /** The compiled `index.js`. */
  entry: string;
  /** The working directory. */
  directory: string;
  schemas: string[];
  project: string;
  config: Record<string, string>;
  /** Whether this is a deployment in which providers echo what they get, and not a preview. */
  echoes: boolean;
}

/** Nothing waits for a timer or a socket, so a program that is silent for this many turns is done. */
const QUIET_TURNS = 25;

const requireHere = createRequire(__filename);
const failures: unknown[] = [];
let schemas: Schema[] = [];

process.on("unhandledRejection", (error) => failures.push(error));
process.on("uncaughtException", (error) => failures.push(error));

// A package that is not installed is made from the schema of that name.
const original = Module.prototype.require;
Module.prototype.require = function (this: Module, name: string): unknown {
  const schema = schemas.find((one) => name === `@${one.namespace ?? "pulumi"}/${one.name}`);
  try {
    return original.call(this, name);
  } catch (error) {
    if (!schema) throw error;
    return standIn(schema);
  }
} as NodeJS.Require;

async function run(job: Job): Promise<object> {
  schemas = job.schemas.map(load);
  const keysRead = readFileSync(job.entry, "utf8").match(/(?<=\[")\w+(?="\])/g) ?? [];
  const mocks = new Mocks(schemas, job.echoes, ["key", ...keysRead]);
  const monitor = new Monitor(mocks);
  const options = new Map<string, Wire>();
  process.chdir(job.directory);
  await monitor.install(job.project, !job.echoes);
  pulumi.runtime.setAllConfig({});
  Object.entries(job.config).forEach(([key, value]) => pulumi.runtime.setConfig(`${job.project}:${key}`, value));
  void pulumi.runtime.runInPulumiStack(async () => {
    pulumi.runtime.registerStackTransformation((resource) => void noteOptions(resource, options));
    return requireHere(job.entry);
  });
  for (let quiet = 0; quiet < QUIET_TURNS; quiet++) {
    const before = monitor.messages;
    await setImmediate();
    if (monitor.messages !== before) quiet = 0;
  }
  const error = failures.splice(0).map(String)[0] ?? (monitor.outputs ? undefined : "the program never finished");
  const resources = [...monitor.resources].map(([urn, resource]) => [urn, { ...resource, options: options.get(urn) }]);
  const answers = { resources: mocks.resources, invokes: mocks.invokes };
  return { error, outputs: monitor.outputs ?? {}, resources: Object.fromEntries(resources), mocks: answers };
}

/** Notes the options as they are passed, before the SDK adds what a child inherits. */
function noteOptions({ resource, type, opts }: pulumi.ResourceTransformationArgs, options: Map<string, Wire>): void {
  const declared = findResource(schemas, type);
  // The engine reads a provider's own aliases from its schema.
  const isOwn = (alias: unknown) => !declared?.aliases?.some((known) => known.type === (alias as pulumi.Alias).type);
  const given = { ...opts, aliases: opts.aliases?.filter(isOwn) };
  void printed(given, !declared && !type.startsWith("pulumi:")).then((wire) =>
    resource.urn.apply((urn) => options.set(urn, wire)),
  );
}

async function main(jobsFile: string, resultsFile: string): Promise<void> {
  const results = [];
  for (const job of JSON.parse(readFileSync(jobsFile, "utf8")) as Job[]) {
    results.push(await run(job).catch((error: unknown) => ({ error: String(error), outputs: {}, resources: {}, mocks: {} })));
  }
  writeFileSync(resultsFile, JSON.stringify(results));
}

main(process.argv[2], process.argv[3]).then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);

// Tells PCL from Puppet, which uses the same suffix.

import { existsSync } from "node:fs";
import { dirname, extname, join } from "node:path";

const PROJECT_FILES = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

/** Whether `path` is a `.pp` file with a Pulumi project file beside or above it. */
export function isPclFile(path: string): boolean {
  return extname(path) === ".pp" && isInProject(dirname(path));
}

function isInProject(directory: string): boolean {
  const parent = dirname(directory);
  return (
    PROJECT_FILES.some((name) => existsSync(join(directory, name))) ||
    (parent !== directory && isInProject(parent))
  );
}

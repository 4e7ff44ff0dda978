import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { isPclFile } from "../src/project";

test("only .pp files in a Pulumi project are PCL", (context) => {
  const root = mkdtempSync(join(tmpdir(), "pcl-"));
  context.after(() => {
    rmSync(root, { recursive: true });
  });
  mkdirSync(join(root, "infra"));
  writeFileSync(join(root, "infra", "Pulumi.yaml"), "name: infra\nruntime: pcl\n");

  assert.ok(isPclFile(join(root, "infra", "main.pp")));
  assert.ok(isPclFile(join(root, "infra", "network", "main.pp")));
  assert.ok(!isPclFile(join(root, "infra", "main.tf")));
  assert.ok(!isPclFile(join(root, "manifests", "site.pp")));
});

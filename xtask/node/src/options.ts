// A resource's options in the form in which `pcl eval` prints them.

import * as pulumi from "@pulumi/pulumi";
import type { Wire } from "./mocks";

/** What is not an option in PCL, or is compared in another place. */
const SKIPPED = ["parent", "id", "urn", "transformations"];

export async function printed(options: pulumi.ResourceOptions, isLocalComponent: boolean): Promise<Wire> {
  const { provider, providers, ...rest } = options as pulumi.ComponentResourceOptions;
  const listed = Array.isArray(providers) ? providers : [];
  // No provider manages a component of the program, so its `provider` serves its children.
  const inherited = provider && isLocalComponent ? [provider, ...listed] : listed;
  const byPackage = Object.fromEntries(inherited.map((one) => [pulumi.resourceType(one).split(":")[2], one]));
  const all = {
    ...Object.fromEntries(Object.entries(rest).filter(([name]) => !SKIPPED.includes(name))),
    provider: isLocalComponent ? undefined : provider,
    providers: { ...byPackage, ...(Array.isArray(providers) ? {} : providers) },
    aliases: options.aliases?.map(alias),
  };
  return pulumi.runtime.serializeProperties("options", (await named(all)) as Wire);
}

function alias(given: unknown): unknown {
  const hasNoParent = typeof given === "object" && given !== null && Object.hasOwn(given, "parent");
  return hasNoParent && (given as pulumi.Alias).parent === undefined ? { ...given, noParent: true } : given;
}

/** `value` with the URN of each resource and the name of each hook. */
async function named(value: unknown): Promise<unknown> {
  if (pulumi.Output.isInstance(value)) return value.apply(named);
  if (pulumi.Resource.isInstance(value)) return value.urn;
  if (pulumi.ResourceHook.isInstance(value) || pulumi.ErrorHook.isInstance(value)) return value.name;
  if (Array.isArray(value)) return Promise.all(value.map(named));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(await Promise.all(Object.entries(value).map(async ([key, part]) => [key, await named(part)])));
}

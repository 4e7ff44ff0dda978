// A thin SDK made from a schema, for providers that have no npm package.

import * as pulumi from "@pulumi/pulumi";
import { type Callable, type Resource, type Schema, type Type, resolve, target } from "./schema";

type Bag = Record<string, unknown>;
type Class = new (name: string, args?: Bag, opts?: pulumi.CustomResourceOptions) => pulumi.Resource;

const VERSION = "1.0.0";

class Custom extends pulumi.CustomResource {}
class Provider extends pulumi.ProviderResource {}

export function standIn(schema: Schema): Bag {
  const sdk: Bag = {};
  const classes = new Map<string, Class>();
  const byUrn = (name: string, type: string, urn: string) => new (classes.get(type) as Class)(name, undefined, { urn });
  for (const [token, resource] of Object.entries(schema.resources ?? {})) {
    classes.set(token, resourceClass(schema, token, resource));
    const [module, name] = place(sdk, schema, token);
    module[name.charAt(0).toUpperCase() + name.slice(1)] = classes.get(token);
    pulumi.runtime.registerResourceModule(schema.name, token.split(":")[1], { version: VERSION, construct: byUrn });
  }
  const provider = `pulumi:providers:${schema.name}`;
  classes.set(provider, resourceClass(schema, provider, schema.provider ?? {}));
  sdk.Provider = classes.get(provider);
  pulumi.runtime.registerResourcePackage(schema.name, {
    version: VERSION,
    constructProvider: (...args) => byUrn(...args) as pulumi.ProviderResource,
  });
  for (const [token, callable] of Object.entries(schema.functions ?? {})) {
    const [module, written] = place(sdk, schema, token);
    const name = written.charAt(0).toLowerCase() + written.slice(1);
    module[name] = caller(schema, token, callable, true);
    module[`${name}Output`] = caller(schema, token, callable, false);
  }
  return sdk;
}

/** The namespace that holds a member, and the member's name. */
function place(sdk: Bag, schema: Schema, token: string): [Bag, string] {
  const [, written, name] = token.split(":");
  const module = new RegExp(schema.meta?.moduleFormat ?? "(.*)").exec(written)?.[1] ?? "";
  const identifier = (text: string) => text.replace(/\W/g, "_");
  const parts = module === "index" ? [] : module.toLowerCase().split("/").filter(Boolean);
  return [parts.reduce((parent, part) => (parent[identifier(part)] ??= {}) as Bag, sdk), identifier(name)];
}

function caller(schema: Schema, token: string, callable: Callable, isPromise: boolean) {
  const { inputs, outputs, multiArgumentInputs: names } = callable;
  const hasInputs = Object.keys(inputs?.properties ?? {}).some((name) => name !== "__self__");
  const isSingle = outputs !== undefined && outputs.properties === undefined;
  const { invoke, invokeSingle, invokeOutput, invokeSingleOutput } = pulumi.runtime;
  const send = isPromise ? (isSingle ? invokeSingle : invoke) : isSingle ? invokeSingleOutput : invokeOutput;
  return (...given: unknown[]) => {
    const args = names ? Object.fromEntries(names.map((name) => [name, given.shift()])) : hasInputs ? given.shift() : {};
    return send(token, completed(schema, inputs?.properties, (args ?? {}) as Bag), given[0] as pulumi.InvokeOptions);
  };
}

function resourceClass(schema: Schema, token: string, resource: Resource): Class {
  const outputs = Object.entries(resource.properties ?? {});
  const unset = Object.fromEntries(outputs.map(([name]) => [name, undefined]));
  const added = {
    additionalSecretOutputs: outputs.filter(([, type]) => type.secret).map(([name]) => name),
    replaceOnChanges: replacing(schema, resource, new Set()),
  };
  const made = function (name: string, args: Bag = {}, opts: pulumi.CustomResourceOptions = {}) {
    const props = { ...unset, ...completed(schema, opts.id ? {} : resource.inputProperties, args) };
    const options = pulumi.mergeOptions(opts, added);
    const instance = token.startsWith("pulumi:providers:")
      ? new Provider(schema.name, name, props, options)
      : resource.isComponent
        ? new pulumi.ComponentResource(token, name, props, options, true)
        : new Custom(token, name, props, options);
    const methods = Object.entries(resource.methods ?? {}).map(([method, callee]) => {
      const callable = schema.functions?.[callee] ?? {};
      return [method, caller(schema, callee, callable, callable.outputs?.plain ?? false)];
    });
    return Object.assign(instance, Object.fromEntries(methods));
  };
  const get = (name: string, id: string, ...rest: Bag[]) =>
    made(name, resource.stateInputs ? rest.shift() : {}, { ...rest[0], id });
  return Object.assign(made, { get }) as unknown as Class;
}

/** `args` with the defaults, constants and secret marks that an SDK adds. */
function completed(schema: Schema, properties: Record<string, Type> = {}, args: Bag): Bag {
  const result = { ...args };
  for (const [name, type] of Object.entries(properties)) {
    const nested = resolve([schema], type).properties;
    let value = type.const ?? args[name] ?? type.default;
    if (nested && Object.values(nested).some((part) => part.default !== undefined) && value !== undefined) {
      value = pulumi.output(value).apply((object) => completed(schema, nested, object as Bag));
    }
    result[name] = type.secret && value !== undefined ? pulumi.secret(value) : value;
  }
  return result;
}

/** The paths of the outputs whose changes replace a resource. */
function replacing(schema: Schema, object: Type, seen: Set<Type>): string[] {
  const below = (path: string, type: Type, isMarked: boolean): string[] => {
    if (type.items) return below(`${path}[*]`, type.items, isMarked);
    if (type.additionalProperties) return below(`${path}.*`, type.additionalProperties, isMarked);
    if (isMarked) return [path];
    const named = resolve([schema], type);
    const isNew = target(type)[0] === "types" && !seen.has(named);
    return isNew ? replacing(schema, named, new Set([...seen, named])).map((rest) => `${path}.${rest}`) : [];
  };
  return Object.entries(object.properties ?? {}).flatMap(([name, type]) => below(name, type, !!type.replaceOnChanges));
}

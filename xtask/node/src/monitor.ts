// Takes over the SDK's mock monitor, to see each message whole and answer it in the wire form.

import * as pulumi from "@pulumi/pulumi";
import { type InvokeRequest, InvokeResponse } from "@pulumi/pulumi/proto/provider_pb";
import * as proto from "@pulumi/pulumi/proto/resource_pb";
import { type JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import type { Mocks, Wire } from "./mocks";

type Reply<T> = (error: null, response: T) => void;

export interface Registered {
  type: string;
  name: string;
  parent: string;
  kind: string;
  id?: string;
  inputs: Wire;
}

const STACK = "pulumi:pulumi:Stack";
const read = (struct: Struct | undefined): Wire => struct?.toJavaScript() ?? {};
const written = (wire: Wire) => Struct.fromJavaScript(wire as Record<string, JavaScriptValue>);

export class Monitor {
  readonly resources = new Map<string, Registered>();
  outputs: Wire | undefined;
  /** Grows with each message, so that a caller can tell when the program has gone quiet. */
  messages = 0;
  private readonly states = new Map<string, Wire>();

  constructor(private readonly mocks: Mocks) {}

  async install(project: string, isPreview: boolean): Promise<void> {
    const unreached = () => {
      throw new Error("the monitor was not taken over");
    };
    await pulumi.runtime.setMocks({ newResource: unreached, call: unreached }, project, "dev", isPreview, "organization");
    Object.assign(pulumi.runtime.getMonitor() as object, {
      registerResource: this.register.bind(this),
      readResource: this.read.bind(this),
      registerResourceOutputs: this.finish.bind(this),
      invoke: this.invoke.bind(this),
    });
    // Hooks are never run, so they need no server to call back to.
    const accept = async () => undefined;
    const callbacks = { registerResourceHook: accept, registerErrorHook: accept, awaitStackRegistrations: accept };
    Object.assign(Reflect.get(globalThis, "globalStore") as object, { callbacks });
  }

  private record(resource: Registered): [string, Wire] {
    const { type, name, parent, kind, inputs } = resource;
    const parentType = parent.split("::")[2];
    const ancestry = parent && parentType !== STACK ? `${parentType}$` : "";
    const urn = `urn:pulumi:dev::${pulumi.getProject()}::${ancestry}${type}::${name}`;
    const outputs = kind === "component" ? {} : this.mocks.outputs(type, name, inputs, resource.id ?? `${name}-id`);
    if (type !== STACK) this.resources.set(urn, resource);
    this.states.set(urn, outputs);
    this.messages++;
    return [urn, outputs];
  }

  private register(request: proto.RegisterResourceRequest, reply: Reply<proto.RegisterResourceResponse>): void {
    const kind = request.getCustom() ? "custom" : request.getRemote() ? "remoteComponent" : "component";
    const [urn, outputs] = this.record({ ...identity(request), kind, inputs: read(request.getObject()) });
    const id = request.getCustom() ? (outputs.id as string) : "";
    reply(null, new proto.RegisterResourceResponse().setUrn(urn).setId(id).setObject(written(outputs)));
  }

  private read(request: proto.ReadResourceRequest, reply: Reply<proto.ReadResourceResponse>): void {
    const inputs = read(request.getProperties());
    const [urn, outputs] = this.record({ ...identity(request), kind: "read", id: request.getId(), inputs });
    reply(null, new proto.ReadResourceResponse().setUrn(urn).setProperties(written(outputs)));
  }

  private finish(request: proto.RegisterResourceOutputsRequest, reply: Reply<object>): void {
    if (request.getUrn().split("::")[2] === STACK) this.outputs = read(request.getOutputs());
    this.messages++;
    reply(null, {});
  }

  private invoke(request: InvokeRequest, reply: Reply<InvokeResponse>): void {
    const args = read(request.getArgs());
    const state = this.states.get(args.urn as string) ?? { id: `${String(args.urn).split("::").pop()}-id` };
    const isLookup = request.getTok() === "pulumi:pulumi:getResource";
    const result = isLookup ? { urn: args.urn, id: state.id, state } : this.mocks.result(request.getTok(), args);
    this.messages++;
    reply(null, new InvokeResponse().setReturn(written(result)));
  }
}

function identity(request: proto.RegisterResourceRequest | proto.ReadResourceRequest) {
  return { type: request.getType(), name: request.getName(), parent: request.getParent() };
}

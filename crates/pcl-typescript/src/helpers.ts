import * as childProcess from "node:child_process";
import * as pulumi from "@pulumi/pulumi";

/** Parses a string as a boolean. Any other value stays as it is. */
export function asBoolean(value: unknown): boolean {
    if (typeof value !== "string") {
        return value as boolean;
    }
    if (!/^([01tfTF]|true|True|TRUE|false|False|FALSE)$/.test(value)) {
        throw new Error("the string is not a boolean");
    }
    return /^[1tT]/.test(value);
}

/** Parses a string as a number. Any other value stays as it is. */
export function asNumber(value: unknown): number {
    if (typeof value !== "string") {
        return value as number;
    }
    if (!/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(value)) {
        throw new Error("the string is not a number");
    }
    return Number(value);
}

/** Prints a number or a boolean. Any other value stays as it is. */
export function asString(value: unknown): string {
    return typeof value === "number" || typeof value === "boolean" ? String(value) : (value as string);
}

/** `collection[key]`, which must exist. */
export function at<T>(collection: Record<string, T> | T[] | undefined, key: string | number): T;
export function at<T extends object>(collection: T | undefined, key: string | number): T[keyof T];
export function at(collection: unknown, key: string | number): unknown {
    const isLength = Array.isArray(collection) && key === "length";
    if (typeof collection !== "object" || collection === null || isLength || !Object.hasOwn(collection, key)) {
        throw new Error("there is no such element or property");
    }
    return (collection as Record<string, unknown>)[key];
}

/** The result of the first function that does not throw. */
export function attempt<T extends unknown[]>(...choices: { [K in keyof T]: () => T[K] }): T[number] {
    let failure: unknown;
    for (const choice of choices) {
        try {
            return choice();
        } catch (error) {
            failure = error;
        }
    }
    throw failure;
}

/** Whether the function does not throw. */
export function can(action: () => unknown): boolean {
    try {
        action();
        return true;
    } catch {
        return false;
    }
}

/** Converts the parts of parsed config. A shape is a scalar's name, `[element]`, `{ "*": element }` or the shape of each key. */
export function conform<T>(value: T, shape: any): T {
    if (value === null || value === undefined || shape === "any") {
        return value;
    }
    if (typeof shape === "string") {
        return ofType(shape === "string" ? asString(value) : shape === "number" ? asNumber(value) : asBoolean(value), shape) as T;
    }
    if (Array.isArray(shape)) {
        const list = (value as unknown[]).map(item => conform(item, shape[0]));
        return (shape[1] === "distinct" ? distinct(list) : list) as T;
    }
    if (Array.isArray(value)) {
        return value.map((item, index) => conform(item, shape[index])) as T;
    }
    const parts = value as Record<string, unknown>;
    return ("*" in shape ? mapValues(parts, part => conform(part, shape["*"])) : mapValues(shape, (one, key) => conform(parts[key], one))) as T;
}

/** A list with only the first of equal elements, as a set has them. */
export function distinct<T extends unknown[] | undefined>(list: T): T {
    return (list && [...new Map(list.map(item => [toJSON(item), item])).values()]) as T;
}

/** The element at an index that wraps around, so that -1 is the last. */
export function element<T>(list: T[], index: number): T {
    if (list.length === 0 || !Number.isInteger(index)) {
        throw new Error("element needs a list that is not empty and a whole index");
    }
    return list[((index % list.length) + list.length) % list.length];
}

/** The keys and values of a list, or of a map in the order of its keys' bytes. */
export function entries<T>(collection: T[]): { key: number; value: T }[];
export function entries<T>(collection: Record<string, T>): { key: string; value: T }[];
export function entries<T extends object>(collection: T): { key: string; value: T[keyof T] }[];
export function entries(collection: object): { key: number | string; value: unknown }[] {
    if (Array.isArray(collection)) {
        return collection.map((value, key) => ({ key, value }));
    }
    if (typeof collection !== "object") {
        throw new Error("the value is neither a list nor a map");
    }
    return Object.entries(collection)
        .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
        .map(([key, value]) => ({ key, value }));
}

/** Whether two values have the same contents. Null and undefined are the same. */
export function equals(a: unknown, b: unknown): boolean {
    if (typeof a !== "object" || typeof b !== "object" || a === null || b === null || a === b) {
        return (a ?? null) === (b ?? null);
    }
    const [left, right] = [entries(a), entries(b)];
    return (
        Array.isArray(a) === Array.isArray(b) &&
        left.length === right.length &&
        left.every(({ key, value }, index) => key === right[index].key && equals(value, right[index].value))
    );
}

/** Decodes padded Base64, and nothing else. */
export function fromBase64(text: string): string {
    const digits = text.replace(/[\r\n]/g, "");
    if (digits.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(digits)) {
        throw new Error("the string is not padded Base64");
    }
    return Buffer.from(digits, "base64").toString();
}

/** A map from each key to all the values that it is paired with. */
export function group<T>(pairs: [string, T][]): Record<string, T[]> {
    const groups = new Map<string, T[]>();
    for (const [key, value] of pairs) {
        const values = groups.get(key) ?? [];
        values.push(value);
        groups.set(key, values);
    }
    return Object.fromEntries(groups);
}

/** Makes one instance if `over` is true, so many if it is a number, or one per element of a list or map. */
export function instances<T>(over: any, make: (suffix: string, value: any, key: any) => T): T[] & Record<string, T> {
    const one = (value: unknown, key: number | string) => make(`-${key}`, value, key);
    let made: unknown;
    if (typeof over === "boolean") {
        made = over ? make("", undefined, undefined) : undefined;
    } else if (typeof over !== "object" || over === null) {
        made = Array.from({ length: asNumber(over ?? 0) }, (_, index) => one(index, index));
    } else {
        made = Array.isArray(over) ? over.map(one) : mapValues(over, one);
    }
    return made as T[] & Record<string, T>;
}

/** The number of entries of a collection, or of characters in a string as a reader counts them. */
export function length(value: string | object): number {
    if (typeof value === "string") {
        return Array.from(new Intl.Segmenter().segment(value)).length;
    }
    if (typeof value !== "object") {
        throw new Error("the value has no length");
    }
    return Object.keys(value).length;
}

/** The entry under a key, even if it is null, or else the fallback. */
export function lookup<T, F>(map: Record<string, T>, key: string, fallback: F): T | F;
export function lookup<T extends object, F>(map: T, key: string, fallback: F): T[keyof T] | F;
export function lookup(map: Record<string, unknown>, key: string, fallback: unknown): unknown {
    return Object.hasOwn(map, key) ? map[key] : fallback;
}

/** A map with the same keys and transformed values. */
export function mapValues<T, U>(map: Record<string, T>, transform: (value: T, key: string) => U): Record<string, U> {
    return Object.fromEntries(entries(map).map(({ key, value }) => [key, transform(value, key)]));
}

/** The media type for a path. These are the usual extensions for which `otherwise` would differ from PCL. */
export function mimeType(path: string, otherwise: (path: string) => string | null): string {
    const types = new Map([
        ["aac", "audio/aac"],
        ["cjs", "application/octet-stream"],
        ["flac", "audio/flac"],
        ["ico", "image/x-icon"],
        ["js", "text/javascript"],
        ["jsx", "text/javascript"],
        ["m3u8", "audio/x-mpegurl"],
        ["m4a", "audio/m4a"],
        ["map", "text/plain"],
        ["otf", "application/font-sfnt"],
        ["py", "text/plain"],
        ["tgz", "application/x-compressed"],
        ["toml", "text/x-toml"],
        ["ts", "video/vnd.dlna.mpeg-tts"],
        ["woff", "application/font-woff"],
        ["xml", "text/xml"],
        ["yaml", "text/x-yaml"],
        ["yml", "text/x-yaml"],
    ]);
    const extension = /[^/]\.([^./]+)$/.exec(path)?.[1].toLowerCase();
    return (extension && (types.get(extension) ?? otherwise(path))) ?? "application/octet-stream";
}

/** Stands for code that has yet to be written. */
export function notImplemented(message: string): any {
    throw new Error(`not implemented: ${message}`);
}

/** The value, which must be of the given JavaScript type. */
export function ofType<T>(value: T, type: string): T {
    if (typeof value !== type) {
        throw new Error(`the value is not a ${type}`);
    }
    return value;
}

/** A config value of no declared type: JSON if it parses, and else the text. */
export function parseConfig(text: string | undefined): any {
    try {
        return text === undefined ? undefined : JSON.parse(text);
    } catch {
        return text;
    }
}

/** The value, which must not be null or undefined. */
export function present<T>(value: T): NonNullable<T> {
    if (value === null || value === undefined) {
        throw new Error("the value is null");
    }
    return value;
}

/** The numbers from 0 up to `first`, or from `first` up to `last`. It counts down if the end is lower. */
export function range(first: number, last?: number): number[] {
    const [start, end] = last === undefined ? [0, first] : [first, last];
    const step = end < start ? -1 : 1;
    return Array.from({ length: Math.ceil(Math.abs(end - start)) }, (_, index) => start + index * step);
}

/** The value or, if it fails now or later, the fallback. */
export function recover<T, F>(value: () => T, fallback: (message: string) => F): pulumi.Output<pulumi.Unwrap<T | F>> {
    const handle = (error: unknown) => fallback(error instanceof Error ? error.message : String(error));
    let result: pulumi.Output<any>;
    try {
        result = pulumi.recover<any>(pulumi.output(value()), handle);
    } catch (error) {
        result = pulumi.output(handle(error));
    }
    return result as pulumi.Output<pulumi.Unwrap<T | F>>;
}

/** The resources in a value, at any depth of lists and maps. */
export function resourcesIn(value: unknown): pulumi.Output<pulumi.Resource[]> {
    const collect = (part: unknown): pulumi.Resource[] =>
        pulumi.Resource.isInstance(part) ? [part] : Object.values(typeof part === "object" ? (part ?? {}) : {}).flatMap(collect);
    return pulumi.output([value]).apply(collect);
}

/** Runs a program without a shell, and fails if it does. */
export function runCommand(command: pulumi.Input<pulumi.Input<string>[]>): Promise<void> {
    return new Promise((resolve, reject) => {
        pulumi.output(command).apply(([program, ...args]) => {
            // The arguments may be secret, so the message leaves them out.
            childProcess.execFile(program, args, error => (error ? reject(new Error(`the command failed: ${error.code}`)) : resolve()));
        });
    });
}

/** The only element of a list, or undefined if it is empty. */
export function singleOrNone<T>(list: T[]): T | undefined {
    if (list.length > 1) {
        throw new Error(`expected at most one element, found ${list.length}`);
    }
    return list[0];
}

/** The pieces between separators. An empty separator splits into code points. */
export function split(separator: string, text: string): string[] {
    return separator === "" ? Array.from(text) : text.split(separator);
}

/** Compact JSON with sorted keys and escaped markup: the same bytes as PCL's function of this name. */
export function toJSON(value: unknown): string {
    if (Array.isArray(value)) {
        return `[${value.map(toJSON).join(",")}]`;
    }
    if (typeof value === "object" && value !== null) {
        return `{${entries(value).map(entry => `${toJSON(entry.key)}:${toJSON(entry.value)}`).join(",")}}`;
    }
    const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value ?? null).replace(/[<>&\u2028\u2029]/g, escaped);
}

/** A list as it is, no elements for null, and any other value as a list of itself. */
export function toList<T>(value: T): (0 extends 1 & T ? any : T extends (infer Item)[] ? Item : NonNullable<T>)[];
export function toList(value: unknown): unknown[] {
    if (value === null || value === undefined) {
        return [];
    }
    return Array.isArray(value) ? value : [value];
}

/** A map of pairs, of which no two may have the same key. */
export function toMap<T>(pairs: [string, T][]): Record<string, T> {
    if (new Map(pairs).size < pairs.length) {
        throw new Error("two items have the same key");
    }
    return Object.fromEntries(pairs);
}

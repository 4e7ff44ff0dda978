//! The table of builtin functions. Checking, hover, completion and the manual all read it.

use std::fmt;

use pcl_types::{Ty, Types};

/// A parameter of a [`Builtin`].
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The name.
    pub name: &'static str,
    /// The type.
    pub ty: Slot,
    /// How many arguments it takes.
    pub count: Count,
}

/// How many arguments a [`Parameter`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly one.
    One,
    /// One, which may be null, or none.
    Optional,
    /// Any number.
    Rest,
}

/// The type of a builtin's parameter or result.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    /// Always this type: its text, and how to make it.
    Fixed(&'static str, fn(&Types) -> Ty),
    /// A type that depends on the arguments, as the manual writes it.
    Generic(&'static str),
}

impl Slot {
    /// The type as the manual writes it.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Fixed(text, _) | Self::Generic(text) => text,
        }
    }

    /// The type, or `dynamic` if it depends on the arguments.
    pub fn ty(self, types: &Types) -> Ty {
        match self {
            Self::Fixed(_, make) => make(types),
            Self::Generic(_) => Ty::DYNAMIC,
        }
    }
}

use Slot::{Fixed, Generic};

const ANY: Slot = Fixed("dynamic", |_| Ty::DYNAMIC);
const INT: Slot = Fixed("int", |_| Ty::INT);
const STRING: Slot = Fixed("string", |_| Ty::STRING);
const ASSET: Slot = Fixed("asset", |_| Ty::ASSET);
const ARCHIVE: Slot = Fixed("archive", |_| Ty::ARCHIVE);
const INTS: Slot = Fixed("list(int)", |types| types.list(Ty::INT));
const STRINGS: Slot = Fixed("list(string)", |types| types.list(Ty::STRING));
const MEMBERS: Slot =
    Fixed("map(union(archive, asset))", |types| types.map(types.union([Ty::ASSET, Ty::ARCHIVE])));
const LATER_ANY: Slot = Fixed("output(dynamic)", |types| types.output(Ty::DYNAMIC));
const LATER_BOOL: Slot = Fixed("output(bool)", |types| types.output(Ty::BOOL));
const T: Slot = Generic("T");
const RESOURCE: Slot = Generic("resource");

macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        $variant:ident = $name:literal ($($count:ident $parameter:literal: $ty:expr),*) -> $result:expr;
    )*) => {
        /// A builtin function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Builtin {
            $($(#[doc = $doc])+ $variant,)*
        }

        impl Builtin {
            /// Every builtin, in the order of the manual.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The builtin with the given name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The name in a program.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it does, in Markdown.
            pub const fn doc(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim_ascii(),)* }
            }

            /// The parameters.
            pub const fn parameters(self) -> &'static [Parameter] {
                match self {
                    $(Self::$variant => const { &[$(Parameter { name: $parameter, ty: $ty, count: Count::$count }),*] },)*
                }
            }

            /// The type of the result, before it is lifted over eventual arguments.
            pub const fn result(self) -> Slot {
                match self { $(Self::$variant => $result,)* }
            }
        }
    };
}

builtins! {
    /// The element at an index, which wraps around: `-1` is the last.
    Element = "element" (One "list": Generic("list(T)"), One "index": INT) -> T;
    /// The number of entries of a collection, or of grapheme clusters of a string.
    Length = "length" (One "value": Generic("collection or string")) -> Generic("int");
    /// The entry of a map under a key, or else the default. With no default it is `map[key]`.
    Lookup = "lookup" (One "map": Generic("map(T)"), One "key": STRING, Optional "default": T) -> T;
    /// The keys and values of a collection: a map's in key order, a list's with keys from 0.
    Entries = "entries" (One "collection": Generic("collection")) -> Generic("list(object({key = K, value = V}))");
    /// The only element of a list, or null if it is empty. A longer list is an error.
    SingleOrNone = "singleOrNone" (One "list": Generic("list(T)")) -> Generic("optional(T)");
    /// The numbers from the first up to, and not including, the second; with one argument, from 0.
    /// It counts down if the end is lower.
    Range = "range" (One "fromOrTo": INT, Optional "to": INT) -> INTS;
    /// The least of the numbers.
    Min = "min" (One "first": Generic("number"), Rest "rest": Generic("number")) -> Generic("number");
    /// The greatest of the numbers.
    Max = "max" (One "first": Generic("number"), Rest "rest": Generic("number")) -> Generic("number");
    /// The strings with the separator between them.
    Join = "join" (One "separator": STRING, One "strings": STRINGS) -> STRING;
    /// The pieces between separators, empty ones included. An empty separator splits into code points.
    Split = "split" (One "separator": STRING, One "string": STRING) -> STRINGS;
    /// The string's bytes in standard Base64.
    ToBase64 = "toBase64" (One "value": STRING) -> STRING;
    /// The bytes that padded standard Base64 encodes.
    FromBase64 = "fromBase64" (One "value": STRING) -> STRING;
    /// The SHA-1 digest of the string, in lower-case hex.
    Sha1 = "sha1" (One "input": STRING) -> STRING;
    /// The value as compact JSON with sorted keys.
    ToJson = "toJSON" (One "value": ANY) -> Generic("string");
    /// The value, marked as secret.
    Secret = "secret" (One "value": T) -> Generic("output(T)");
    /// The value without its outermost secret mark.
    Unsecret = "unsecret" (One "value": T) -> Generic("output(T)");
    /// The first argument that evaluates without an error.
    Try = "try" (One "first": T, Rest "rest": T) -> T;
    /// Whether the argument evaluates without an error.
    Can = "can" (One "value": ANY) -> Generic("bool");
    /// The value or, if it fails, the fallback, in which `error` is the message.
    Recover = "recover" (One "value": Generic("output(T)"), One "fallback": T) -> Generic("output(T)");
    /// The text of a file. Paths are relative to the working directory.
    ReadFile = "readFile" (One "path": STRING) -> STRING;
    /// The sorted names of a directory's entries.
    ReadDir = "readDir" (One "path": STRING) -> STRINGS;
    /// The bytes of a file in Base64.
    FileBase64 = "filebase64" (One "path": STRING) -> STRING;
    /// The SHA-256 digest of a file in Base64.
    FileBase64Sha256 = "filebase64sha256" (One "path": STRING) -> STRING;
    /// The media type for the path's extension.
    MimeType = "mimeType" (One "path": STRING) -> STRING;
    /// An asset with the contents of a file.
    FileAsset = "fileAsset" (One "path": STRING) -> ASSET;
    /// An asset with the given text.
    StringAsset = "stringAsset" (One "text": STRING) -> ASSET;
    /// An asset with the contents at a URI.
    RemoteAsset = "remoteAsset" (One "uri": STRING) -> ASSET;
    /// An archive from a directory or an archive file.
    FileArchive = "fileArchive" (One "path": STRING) -> ARCHIVE;
    /// An archive from a URI.
    RemoteArchive = "remoteArchive" (One "uri": STRING) -> ARCHIVE;
    /// An archive of assets and archives by path.
    AssetArchive = "assetArchive" (One "assets": MEMBERS) -> ARCHIVE;
    /// The name of the stack.
    Stack = "stack" () -> STRING;
    /// The name of the project.
    Project = "project" () -> STRING;
    /// The name of the organization.
    Organization = "organization" () -> STRING;
    /// The working directory.
    Cwd = "cwd" () -> STRING;
    /// The directory of `Pulumi.yaml`.
    RootDirectory = "rootDirectory" () -> STRING;
    /// An output of a stack reference, or null if it has none of that name.
    GetOutput = "getOutput" (One "stackReference": ANY, One "name": STRING) -> LATER_ANY;
    /// The name under which a resource is registered.
    PulumiResourceName = "pulumiResourceName" (One "resource": RESOURCE) -> STRING;
    /// The type token of a resource.
    PulumiResourceType = "pulumiResourceType" (One "resource": RESOURCE) -> STRING;
    /// Whether the provider finds a resource of this type with this id.
    ResourceExists = "resourceExists" (One "token": STRING, One "id": STRING, Optional "state": ANY) -> LATER_BOOL;
    /// Fails with the message when run. Converters leave it where they could not translate.
    NotImplemented = "notImplemented" (One "message": STRING) -> ANY;
    /// Calls a provider's function. Some functions take their inputs one by one instead of `args`.
    Invoke = "invoke" (One "token": STRING, One "args": Generic("object"), Optional "options": Generic("object")) -> Generic("promise(R)");
    /// Calls a method of a resource.
    Call = "call" (One "resource": RESOURCE, One "method": STRING, One "args": Generic("object")) -> Generic("output(R)");
}

/// The signature: `lookup(map: map(T), key: string, default?: T): T`.
impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters().iter().map(Parameter::to_string).collect();
        write!(f, "{}({}): {}", self.name(), parameters.join(", "), self.result().text())
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.count {
            Count::One => "",
            Count::Optional => "?",
            Count::Rest => "...",
        };
        write!(f, "{}{mark}: {}", self.name, self.ty.text())
    }
}

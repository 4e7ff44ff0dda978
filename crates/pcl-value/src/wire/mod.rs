//! Pulumi's wire form, in which JSON-like data carries secrets, unknowns, assets and resources.
//!
//! The rules are written once, between a [`Value`] and a [`Message`]. A message then goes to and
//! from JSON or, with the `protobuf` feature, `google.protobuf.Struct`.
//!
//! ```
//! use pcl_value::{Value, wire};
//!
//! let value = Value::from("opensesame").secret();
//! let text = wire::encode(&value, wire::Options::ALL)?.to_json()?;
//! assert_eq!(wire::Message::from_json(&text)?.decode()?, value);
//! # Ok::<(), wire::Error>(())
//! ```

mod decode;
mod encode;
#[cfg(feature = "protobuf")]
mod protobuf;

pub(crate) use encode::{archive_fields, asset_fields};
pub use encode::{encode, encode_known, encode_strict};

use crate::{SmolStr, TooLarge, Value, json};

/// The sentinel that stands for an unknown value.
pub const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/// Peers choose a sentinel by the type that they expect. All mean the same here.
const UNKNOWNS: [&str; 7] = [
    UNKNOWN,
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
];

/// The key whose value says what an object stands for, and those values.
mod signature {
    pub(super) const KEY: &str = "4dabf18193072939515e22adb298388d";
    pub(super) const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";
    pub(super) const RESOURCE: &str = "5cf8f73096256a8f31e491e813e4eb8e";
    pub(super) const OUTPUT: &str = "d0e6a833031e9bbcd3f4e8bde6ca49a4";
    pub(super) const BYTES: &str = "803fd3297a5875dc03ca845dda5d2a98";
    pub(super) const ASSET: &str = "c44067f5952c0a294b673a41bacd8c17";
    pub(super) const ARCHIVE: &str = "0def7320c3a5731c473e5ecbe6d01bc7";
}

/// Wire data: nulls, bools, doubles, strings, lists and objects. Secrets are in the clear in it,
/// so it has no `Debug` or `Display`.
#[derive(Clone)]
pub struct Message(Value);

impl Message {
    /// Reads the JSON twin of the protobuf encoding.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        json::parse(text).map(Self).map_err(|error| Error::Malformed(error.to_string()))
    }

    /// Writes the JSON twin of the protobuf encoding, with keys in order.
    pub fn to_json(&self) -> Result<String, Error> {
        json::to_string(&self.0, json::Style::Pretty).map_err(|_| TooLarge.into())
    }

    /// The value that the message stands for. A resource is a bare reference.
    pub fn decode(&self) -> Result<Value, Error> {
        decode::decode(&self.0)
    }

    /// Decodes the message and lays it over `target`, as [`Value::merged`] does.
    pub fn decode_into(&self, target: &mut Value) -> Result<(), Error> {
        *target = target.merged(&self.decode()?);
        Ok(())
    }
}

/// What the peer understands. What it lacks is lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Otherwise an unknown property is left out, and any other unknown is null.
    pub unknowns: bool,
    /// Otherwise a secret is sent as its plain value.
    pub secrets: bool,
    /// Otherwise a resource is sent as its id, or as its URN if it has none.
    pub resources: bool,
    /// Otherwise dependencies are not sent.
    pub output_values: bool,
    /// Otherwise a string that is not UTF-8 is an error.
    pub byte_strings: bool,
}

impl Options {
    /// Keeps everything, so that decoding gives the value back.
    pub const ALL: Self = Self {
        unknowns: true,
        secrets: true,
        resources: true,
        output_values: true,
        byte_strings: true,
    };
    /// Keeps everything but dependencies, as for the inputs of a resource.
    pub const PROPERTIES: Self = Self { output_values: false, ..Self::ALL };
}

/// A value cannot be sent, or a message cannot be read. No error holds a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The value is too large.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The value is nested more deeply than protobuf readers take.
    #[error("the value is nested more than {0} levels deep")]
    TooDeep(usize),
    /// An object has the signature key, so the peer would take it for something else.
    #[error("an object has the key `{}`, which Pulumi reserves", signature::KEY)]
    ReservedKey,
    /// A string is the sentinel of an unknown, so the peer would take it for one.
    #[error("a string is one that Pulumi reserves for unknown values")]
    ReservedString,
    /// A string is not UTF-8, and the peer takes no other.
    #[error("a string is not valid UTF-8, which the receiver cannot take")]
    NotUtf8,
    /// These properties hold unknowns, which the strict form refuses.
    #[error("these properties are not known yet: {}", .0.join(", "))]
    Unknown(Vec<SmolStr>),
    /// The message breaks the rules of the wire form.
    #[error("malformed wire data: {0}")]
    Malformed(String),
}

//! From values to messages.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Error, Message, Options, UNKNOWN, UNKNOWNS, signature};
use crate::rewrite::Rewritten;
use crate::{Archive, ArchiveSource, Asset, Kind, List, Object, Resource, SmolStr, Value, descend};

/// The wire form of `value`.
pub fn encode(value: &Value, options: Options) -> Result<Message, Error> {
    value.check_size()?;
    Encoder(options).value(value, &mut Rewritten::default()).map(Message)
}

/// The wire form of the properties that hold no unknown, and the keys of the others in order.
pub fn encode_known(object: &Object, options: Options) -> Result<(Message, Vec<SmolStr>), Error> {
    let (unknown, known): (Vec<_>, Vec<_>) =
        object.entries().iter().cloned().partition(|(_, value)| value.holds_unknown());
    let message = encode(&Object::from(known).into(), options)?;
    Ok((message, unknown.into_iter().map(|(key, _)| key).collect()))
}

/// The wire form of `object`, or an error that names each property that holds an unknown.
pub fn encode_strict(object: &Object, options: Options) -> Result<Message, Error> {
    let (message, unknown) = encode_known(object, options)?;
    if unknown.is_empty() { Ok(message) } else { Err(Error::Unknown(unknown)) }
}

struct Encoder(Options);

impl Encoder {
    fn value(&self, value: &Value, done: &mut Rewritten) -> Result<Value, Error> {
        let contents = self.contents(value, done)?;
        let secret = self.0.secrets && value.is_secret();
        let dependencies = value.marks.dependencies();
        Ok(if self.0.output_values && !dependencies.is_empty() {
            let fields = [
                (!value.is_unknown()).then_some(("value", contents)),
                secret.then(|| ("secret", true.into())),
                Some(("dependencies", dependencies.iter().collect::<List>().into())),
            ];
            signed(signature::OUTPUT, fields).into()
        } else if secret {
            signed(signature::SECRET, [Some(("value", contents))]).into()
        } else {
            contents
        })
    }

    fn contents(&self, value: &Value, done: &mut Rewritten) -> Result<Value, Error> {
        Ok(match &value.kind {
            Kind::Unknown => self.0.unknowns.then_some(SmolStr::new_static(UNKNOWN)).into(),
            Kind::Number(number) => number.rounded().into(),
            Kind::String(text) if UNKNOWNS.contains(&text.as_str()) => {
                return Err(Error::ReservedString);
            }
            Kind::Bytes(_) if !self.0.byte_strings => return Err(Error::NotUtf8),
            Kind::Bytes(bytes) => {
                signed(signature::BYTES, [Some(("value", BASE64_STANDARD.encode(bytes).into()))])
                    .into()
            }
            Kind::Object(object) => done.once(value, |done| self.object(object, done))?,
            Kind::Asset(asset) => asset_fields(asset).into(),
            Kind::Archive(archive) => self.archive(archive, done)?,
            Kind::Resource(resource) if self.0.resources => reference_fields(resource).into(),
            Kind::Resource(resource) => match &resource.id {
                Some(id) => self.contents(id, done)?,
                None => Value::from(&resource.urn),
            },
            Kind::Null | Kind::Bool(_) | Kind::String(_) | Kind::List(_) => {
                done.map_parts(value, |item, done| self.value(item, done))?
            }
        })
    }

    fn object(&self, object: &Object, done: &mut Rewritten) -> Result<Value, Error> {
        if object.get(signature::KEY).is_some() {
            return Err(Error::ReservedKey);
        }
        let kept = object.iter().filter(|(_, value)| self.0.unknowns || !value.is_unknown());
        let entries = kept.map(|(key, value)| Ok((key.clone(), self.value(value, done)?)));
        entries.collect::<Result<Object, _>>().map(Value::from)
    }

    fn archive(&self, archive: &Archive, done: &mut Rewritten) -> Result<Value, Error> {
        let fields = archive_fields(archive);
        let ArchiveSource::Assets(assets) = &archive.source else { return Ok(fields.into()) };
        let assets = descend(|| self.contents(&assets.clone().into(), done))?;
        Ok(fields.with("assets", assets).into())
    }
}

fn signed<const N: usize>(signature: &'static str, fields: [Option<(&str, Value)>; N]) -> Object {
    let signature = (SmolStr::new_static(signature::KEY), SmolStr::new_static(signature).into());
    let fields = fields.into_iter().flatten().map(|(name, value)| (name.into(), value));
    [signature].into_iter().chain(fields).collect()
}

fn text_field<'a>(name: &'a str, text: Option<&SmolStr>) -> Option<(&'a str, Value)> {
    text.filter(|text| !text.is_empty()).map(|text| (name, text.clone().into()))
}

pub(crate) fn asset_fields(asset: &Asset) -> Object {
    let (name, text) = asset.source.field();
    signed(
        signature::ASSET,
        [text_field("hash", asset.hash.as_ref()), text_field(name, Some(text))],
    )
}

/// The fields of an archive, whose assets are still values.
pub(crate) fn archive_fields(archive: &Archive) -> Object {
    signed(
        signature::ARCHIVE,
        [text_field("hash", archive.hash.as_ref()), Some(archive.source.field())],
    )
}

/// An unknown id is sent as the empty string.
fn reference_fields(resource: &Resource) -> Object {
    let fields = [
        resource.id.as_ref().map(|id| ("id", id.as_str().unwrap_or_default().into())),
        text_field("packageVersion", resource.package_version.as_ref()),
        Some(("urn", Value::from(&resource.urn))),
    ];
    signed(signature::RESOURCE, fields)
}

//! Builtins over strings.

use base64::prelude::{BASE64_STANDARD, Engine};
use pcl_value::{MAX_EXPANDED_SIZE, Resource, TooLarge, Urn, Value, json};
use rustc_hash::FxHashMap;
use sha1::{Digest, Sha1};

use super::Arguments;
use crate::convert::scalar;
use crate::descend;
use crate::fault::{Fault, Result};

pub(super) fn within_limit(size: usize) -> Result<()> {
    if size as u64 > MAX_EXPANDED_SIZE { Err(TooLarge.into()) } else { Ok(()) }
}

pub(super) fn join(arguments: &Arguments) -> Result<Value> {
    let (separator, items) = (arguments.bytes(0)?, arguments.list(1)?);
    let length = |item: &Value| item.as_bytes().map_or(0, <[u8]>::len) + separator.len();
    let size = items.iter().map(length).fold(0, usize::saturating_add);
    let mut joined = Vec::with_capacity(size.min(MAX_EXPANDED_SIZE as usize));
    for (position, item) in items.iter().enumerate() {
        let in_list = |fault: Fault| fault.within(format_args!("element {position} of the list"));
        let piece = arguments.read(1, |_| scalar::bytes(item).map_err(in_list))?;
        let separator = if position == 0 { &[] } else { &*separator };
        within_limit(joined.len() + separator.len() + piece.len())?;
        joined.extend_from_slice(separator);
        joined.extend_from_slice(&piece);
    }
    Ok(Value::from_bytes(&joined))
}

pub(super) fn split(separator: &[u8], text: &[u8]) -> Result<Value> {
    if separator.is_empty() {
        return pieces(text.utf8_chunks().flat_map(|chunk| {
            let characters = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
            characters.chain(chunk.invalid().chunks(1))
        }));
    }
    match separator {
        // Preparing a search for a longer one takes more time than splitting most texts.
        [byte] => pieces(text.split(|found| found == byte)),
        _ => {
            let ends = memchr::memmem::find_iter(text, separator).chain([text.len()]);
            pieces(ends.scan(0, |start, end| {
                Some(&text[std::mem::replace(start, end + separator.len())..end])
            }))
        }
    }
}

fn pieces<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> Result<Value> {
    let mut values = Vec::new();
    for piece in pieces {
        within_limit(values.len() * size_of::<Value>())?;
        values.push(Value::from_bytes(piece));
    }
    Ok(values.into())
}

pub(super) fn to_base64(bytes: &[u8]) -> Result<Value> {
    within_limit(bytes.len().div_ceil(3) * 4)?;
    Ok(BASE64_STANDARD.encode(bytes).into())
}

pub(super) fn from_base64(value: &Value) -> Result<Value> {
    use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
    const DECODER: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    let mut encoded = scalar::bytes(value)?.into_owned();
    encoded.retain(|byte| !matches!(byte, b'\r' | b'\n'));
    let decoded = DECODER
        .decode(encoded)
        .map_err(|_| Fault::new("the string is not padded Base64").showing(value))?;
    Ok(Value::from_bytes(&decoded))
}

pub(super) fn sha1(bytes: &[u8]) -> Value {
    format!("{:x}", Sha1::digest(bytes)).into()
}

pub(super) fn to_json(arguments: &Arguments) -> Result<Value> {
    arguments.read(0, |value| {
        let value =
            if value.holds_resource() { &opened(value, &mut FxHashMap::default()) } else { value };
        let text =
            match (!value.holds_unknown()).then(|| json::to_string(value, json::Style::Builtin)) {
                None => Value::UNKNOWN,
                Some(Ok(text)) => text.into(),
                Some(Err(json::Error::TooLarge(error))) => return Err(error.into()),
                Some(Err(error)) => return Err(Fault::new(error.to_string())),
            };
        Ok(text.marked(&value.all_marks()))
    })
}

/// `value` with its resources as objects, so that their unknowns and secrets count.
fn opened(value: &Value, done: &mut FxHashMap<Urn, Value>) -> Value {
    value.map_resources(|resource: &Resource| {
        if let Some(state) = done.get(&resource.urn) {
            return state.clone();
        }
        let state = descend(|| opened(&resource.state.clone().into(), done));
        done.insert(resource.urn.clone(), state.clone());
        state
    })
}

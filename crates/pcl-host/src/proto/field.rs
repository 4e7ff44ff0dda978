//! String fields, in which the protocol writes "not set" as the empty string.

/// A repeated string field.
pub(crate) fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// A string field, which is empty when it is not set.
pub(crate) fn text(item: &Option<impl ToString>) -> String {
    item.as_ref().map(ToString::to_string).unwrap_or_default()
}

/// What a string field holds, if it is set.
pub(crate) fn filled<T: From<String>>(text: String) -> Option<T> {
    (!text.is_empty()).then(|| text.into())
}

//! Taking secrets out of text that others wrote.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::{Kind, Value};

impl Value {
    /// `text` with `[secret]` in place of each secret string and number of this value, bare or escaped.
    pub fn redact(&self, text: &str) -> String {
        let mut secrets = self.secret_texts();
        secrets.retain(|secret| !secret.is_empty() && text.contains(secret));
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        let (mut redacted, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let found = secrets.iter().find(|secret| rest.starts_with(*secret));
            let (head, tail) = rest.split_at(found.map_or(next.len_utf8(), String::len));
            redacted.push_str(if found.is_some() { "[secret]" } else { head });
            rest = tail;
        }
        redacted
    }

    fn secret_texts(&self) -> Vec<String> {
        let (mut texts, mut seen) = (Vec::new(), FxHashSet::default());
        let mut waiting = vec![(self, false)];
        while let Some((value, in_secret)) = waiting.pop() {
            let secret = in_secret || value.is_secret();
            let is_known = value.shared_address().is_some_and(|at| !seen.insert((at, secret)));
            if is_known || !(secret || value.holds_secret()) {
                continue;
            }
            match &value.kind {
                Kind::String(text) => {
                    texts.extend([text.to_string(), text.escape_debug().to_string()])
                }
                Kind::Number(number) => texts.push(number.with_text(|text| text.to_owned())),
                Kind::List(list) => waiting.extend(list.iter().map(|item| (item, secret))),
                Kind::Object(object) => waiting.extend(object.values().map(|part| (part, secret))),
                _ => {}
            }
        }
        texts
    }
}

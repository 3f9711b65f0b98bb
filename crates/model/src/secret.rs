//! A key, which cannot be printed by accident and is removed from whatever a provider sends back.

use crate::Reply;
use serde_json::Value;

const MASK: &str = "[key]";

#[derive(Clone, Default)]
pub struct Secret(Option<String>);

impl Secret {
    pub fn new(key: Option<String>) -> Self {
        Self(key)
    }

    pub fn reveal(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub fn scrub(&self, message: &str) -> String {
        // Local servers are given dummies such as `x`, and masking those would garble the message.
        self.reveal().filter(|key| key.len() >= 4).map_or(message.to_owned(), |key| message.replace(key, MASK))
    }

    pub(crate) fn scrub_reply(&self, reply: Reply) -> Reply {
        // A reply holds code, where a dummy such as `placeholder` could well be a name.
        let is_dummy = |key: &str| key.len() < 8 || (key.len() < 16 && key.chars().all(char::is_alphabetic));
        if self.reveal().is_none_or(is_dummy) {
            return reply;
        }
        let value = self.scrub_value(serde_json::to_value(reply).expect("a reply is plain data"));
        serde_json::from_value(value).unwrap_or_default()
    }

    fn scrub_value(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.scrub(&text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.scrub_value(item)).collect(),
            Value::Object(fields) => {
                fields.into_iter().map(|(name, field)| (self.scrub(&name), self.scrub_value(field))).collect()
            }
            other => other,
        }
    }
}

//! Changes what a JSON file says, and leaves the user's comments and layout wherever it says the same.

use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value};

/// `None` unless both are JSON objects. A comment goes only with the entry that it stands by.
pub fn revise_json(text: &str, wanted: &Value) -> Option<String> {
    let root = CstRootNode::parse(text, &Default::default()).ok()?;
    revise_object(&root.object_value()?, wanted.as_object()?);
    Some(root.to_string())
}

pub fn has_comments(json: &str) -> bool {
    fn holds_one(node: &CstNode) -> bool {
        node.is_comment() || node.children().iter().any(holds_one)
    }
    CstRootNode::parse(json, &Default::default()).is_ok_and(|root| root.children().iter().any(holds_one))
}

/// Whether the node now says what is wanted. If not, it must be replaced.
fn revise(node: &CstNode, wanted: &Value) -> bool {
    match (wanted, node.as_object(), node.as_array()) {
        (Value::Object(wanted), Some(object), _) => revise_object(&object, wanted),
        (Value::Array(wanted), _, Some(array)) => revise_array(&array, wanted),
        (Value::Number(wanted), ..) => return node.to_serde_value().and_then(|it| it.as_f64()) == wanted.as_f64(),
        _ => return node.to_serde_value().as_ref() == Some(wanted),
    }
    true
}

fn revise_object(object: &CstObject, wanted: &Map<String, Value>) {
    for entry in object.properties() {
        if !entry.decoded_name().is_some_and(|name| wanted.contains_key(&name)) {
            entry.remove();
        }
    }
    for (index, (name, value)) in wanted.iter().enumerate() {
        match object.get(name) {
            Some(entry) if entry.value().is_some_and(|node| revise(&node, value)) => {}
            Some(entry) => entry.set_value(input_of(value)),
            None => drop(object.insert(index, name, input_of(value))),
        }
    }
}

/// Items that have an `id` are matched by it, so that a comment stays with its level when another is put before it.
fn revise_array(array: &CstArray, wanted: &[Value]) {
    let id_of = |node: &CstNode| node.as_object()?.get("id")?.value()?.to_serde_value();
    let is_gone = |node: &CstNode| id_of(node).is_some_and(|id| wanted.iter().all(|item| item["id"] != id));
    array.elements().into_iter().filter(is_gone).for_each(CstNode::remove);
    let mut old = array.elements().into_iter().peekable();
    for (index, item) in wanted.iter().enumerate() {
        match old.next_if(|node| id_of(node).as_ref() == item.get("id")) {
            Some(node) if revise(&node, item) => {}
            Some(node) => replace(node, input_of(item)),
            None => drop(array.insert(index, input_of(item))),
        }
    }
    old.for_each(CstNode::remove);
}

fn replace(node: CstNode, value: CstInputValue) {
    use jsonc_parser::cst::{CstContainerNode as Container, CstLeafNode as Leaf};
    match node {
        CstNode::Container(Container::Array(node)) => node.replace_with(value),
        CstNode::Container(Container::Object(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::BooleanLit(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::NullKeyword(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::NumberLit(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::StringLit(node)) => node.replace_with(value),
        _ => unreachable!("an array holds only values"),
    };
}

fn input_of(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string().trim_end_matches(".0").into()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input_of).collect()),
        Value::Object(entries) => {
            CstInputValue::Object(entries.iter().map(|(name, entry)| (name.clone(), input_of(entry))).collect())
        }
    }
}

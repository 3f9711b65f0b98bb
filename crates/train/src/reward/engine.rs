//! Runs a candidate in QuickJS, with only the language itself: no files, network, clock or randomness.

use super::Fault;
use rquickjs::context::EvalOptions;
use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, Proxy, RegExp, RegExpCompiler, TypedArrays};
use rquickjs::{Context, Ctx, Runtime, Type};
use serde_json::{Number, Value, json};
use std::cell::Cell;
use std::rc::Rc;

const MEMORY_BYTES: usize = 32 << 20;
pub const STACK_BYTES: usize = 4 << 20;
/// QuickJS polls once in 10,000 jumps, calls or regex steps. Counting polls gives the same verdict under any load.
const POLLS: u32 = 200;
/// Values and characters in one answer.
const ANSWER_SIZE: usize = 10_000;
const ANSWER_DEPTH: usize = 16;

/// What models take for granted.
const BEFORE: &str = "
    globalThis.console = { log() {}, info() {}, warn() {}, error() {}, assert() {}, table() {} };
    globalThis.module = { exports: (globalThis.exports = {}) };
    globalThis.structuredClone = (value) => JSON.parse(JSON.stringify(value));
    delete Math.random;";
const AFTER: &str = "Object.assign(globalThis, globalThis.module.exports);";

/// One for each call.
pub type Answers = Result<Vec<Value>, Fault>;

/// Each call gets a new engine, so a candidate cannot count calls, or leave anything for the next.
pub fn run(code: &str, calls: &[String]) -> Answers {
    calls.iter().map(|call| answer(code, call)).collect()
}

fn answer(code: &str, call: &str) -> Result<Value, Fault> {
    let runtime = Runtime::new().map_err(|_| Fault::Crashed)?;
    runtime.set_memory_limit(MEMORY_BYTES);
    runtime.set_max_stack_size(STACK_BYTES);
    let polls = Rc::new(Cell::new(0));
    let counter = polls.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || counter.replace(counter.get() + 1) >= POLLS)));
    let context =
        Context::custom::<(Eval, RegExpCompiler, RegExp, Json, Proxy, MapSet, TypedArrays, Promise)>(&runtime);
    let answer = context.map_err(|_| Fault::Crashed)?.with(|ctx| {
        let value = [BEFORE, code, AFTER].iter().try_for_each(|script| evaluate(&ctx, script).map(drop));
        let value = value.and_then(|()| evaluate(&ctx, &format!("{{ {call} }}")));
        let mut room = ANSWER_SIZE;
        value.and_then(|value| data_of(&value, 0, &mut room)).map_err(|_| fault_in(&ctx))
    });
    if polls.get() > POLLS { Err(Fault::TimedOut) } else { answer }
}

fn evaluate<'js>(ctx: &Ctx<'js>, script: &str) -> rquickjs::Result<rquickjs::Value<'js>> {
    let mut options = EvalOptions::default();
    options.strict = false;
    ctx.eval_with_options(script, options)
}

fn fault_in(ctx: &Ctx) -> Fault {
    let name = ctx.catch().as_object().and_then(|error| error.get::<_, String>("name").ok());
    if name.as_deref() == Some("SyntaxError") { Fault::SyntaxError } else { Fault::Threw }
}

/// Reads the value from outside, so that `toJSON`, `valueOf` or a replaced `JSON` has no say.
fn data_of(value: &rquickjs::Value, depth: usize, room: &mut usize) -> rquickjs::Result<Value> {
    // No test expects this, and unlike null it cannot be mistaken for an answer.
    let not_data = || json!({"not data": value.type_name()});
    let text = value.as_string().map(rquickjs::String::to_string).transpose()?;
    let left = room.checked_sub(1 + text.as_ref().map_or(0, String::len)).filter(|_| depth < ANSWER_DEPTH);
    *room = left.ok_or(rquickjs::Error::Allocation)?;
    Ok(match (value.type_of(), value.as_object()) {
        (Type::Null, _) => Value::Null,
        (Type::Bool, _) => json!(value.as_bool()),
        (Type::Int | Type::Float, _) => {
            value.as_number().and_then(Number::from_f64).map_or_else(not_data, Value::Number)
        }
        (Type::String, _) => json!(text),
        (Type::Array, Some(array)) => (0..array.get::<_, u32>("length")?)
            .map(|index| data_of(&array.get(index)?, depth + 1, room))
            .collect::<rquickjs::Result<_>>()?,
        (Type::Object, Some(object)) => object
            .props::<String, rquickjs::Value>()
            .map(|field| {
                let (key, value) = field?;
                *room = room.saturating_sub(key.len());
                Ok((key, data_of(&value, depth + 1, room)?))
            })
            .collect::<rquickjs::Result<_>>()?,
        _ => not_data(),
    })
}

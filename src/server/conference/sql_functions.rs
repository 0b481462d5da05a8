//! The functions that the `sqlite3` shell has and the bundled SQLite is built without. A build flag
//! would add some, but it does not reach a program that uses the library.

use regex::Regex;
use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// They leave an integer an integer.
const ROUNDING: [(&str, Unary); 4] =
    [("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];

const UNARY: [(&str, Unary); 20] = [
    ("acos", f64::acos),
    ("acosh", f64::acosh),
    ("asin", f64::asin),
    ("asinh", f64::asinh),
    ("atan", f64::atan),
    ("atanh", f64::atanh),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("degrees", f64::to_degrees),
    ("exp", f64::exp),
    ("ln", |x| positive(x).ln()),
    ("log", |x| positive(x).log10()),
    ("log10", |x| positive(x).log10()),
    ("log2", |x| positive(x).log2()),
    ("radians", f64::to_radians),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
];

const BINARY: [(&str, Binary); 5] = [
    ("atan2", f64::atan2),
    ("log", |base, x| if base == 1.0 { f64::NAN } else { positive(x).log(positive(base)) }),
    ("mod", |x, y| x % y),
    ("pow", f64::powf),
    ("power", f64::powf),
];

/// SQLite turns NaN into NULL.
fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { f64::NAN }
}

pub fn add(database: &mut Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    for (name, round) in ROUNDING {
        database.create_scalar_function(name, 1, flags, move |call| {
            Ok(match numeric(call, 0) {
                Value::Real(x) => Value::Real(round(x)),
                other => other,
            })
        })?;
    }
    for (name, of) in UNARY {
        database.create_scalar_function(name, 1, flags, move |call| Ok(real(call, 0).map(of)))?;
    }
    for (name, of) in BINARY {
        database.create_scalar_function(name, 2, flags, move |call| {
            Ok(real(call, 0).zip(real(call, 1)).map(|(x, y)| of(x, y)))
        })?;
    }
    database.create_scalar_function("pi", 0, flags, |_| Ok(std::f64::consts::PI))?;
    database.create_scalar_function("regexp", 2, flags, |call| regexp(call))?;
    for (name, arguments, scale, is_discrete) in [
        ("median", 1, 1.0, false),
        ("percentile", 2, 100.0, false),
        ("percentile_cont", 2, 1.0, false),
        ("percentile_disc", 2, 1.0, true),
    ] {
        database.create_window_function(
            name,
            arguments,
            flags,
            Percentile { scale, is_discrete },
        )?;
    }
    rusqlite::vtab::series::load_module(database)
}

/// A number, also where text spells one, or else NULL.
fn numeric(call: &Context<'_>, index: usize) -> Value {
    match call.get_raw(index) {
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        other => {
            let text = other.as_str().unwrap_or_default().trim_ascii();
            // Rust also reads `inf` and `nan`.
            let real = text.parse::<f64>().ok().filter(|_| !text.contains(['n', 'N']));
            text.parse().map_or(real.into(), Value::Integer)
        }
    }
}

fn real(call: &Context<'_>, index: usize) -> Option<f64> {
    match numeric(call, index) {
        Value::Integer(number) => Some(number as f64),
        Value::Real(number) => Some(number),
        _ => None,
    }
}

fn regexp(call: &Context<'_>) -> Result<Option<bool>> {
    let text = |value: ValueRef<'_>| match value {
        ValueRef::Null => None,
        ValueRef::Integer(number) => Some(number.to_string()),
        ValueRef::Real(number) => Some(format!("{number:?}")),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            Some(crate::text::decode_lossy(bytes).into_owned())
        }
    };
    let Some((pattern, subject)) = text(call.get_raw(0)).zip(text(call.get_raw(1))) else {
        return Ok(None);
    };
    Ok(Some(call.get_or_create_aux(0, |_| Regex::new(&pattern))?.is_match(&subject)))
}

struct Percentile {
    /// What stands for the largest value.
    scale: f64,
    is_discrete: bool,
}

#[derive(Default)]
struct Sample {
    values: Vec<f64>,
    fraction: f64,
}

impl Aggregate<Sample, Option<f64>> for Percentile {
    fn init(&self, call: &mut Context<'_>) -> Result<Sample> {
        let fraction = if call.len() == 1 { Some(0.5) } else { real(call, 1) };
        match fraction.map(|fraction| fraction / self.scale) {
            Some(fraction @ 0.0..=1.0) => Ok(Sample { fraction, ..Sample::default() }),
            _ => Err(refusal(format!("the percentile is not between 0 and {}", self.scale))),
        }
    }

    fn step(&self, call: &mut Context<'_>, sample: &mut Sample) -> Result<()> {
        let value = call.get::<Option<f64>>(0);
        sample.values.extend(value.map_err(|_| refusal("a percentile needs numbers".into()))?);
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, mut sample: Option<Sample>) -> Result<Option<f64>> {
        self.value(sample.as_mut())
    }
}

impl WindowAggregate<Sample, Option<f64>> for Percentile {
    fn value(&self, sample: Option<&mut Sample>) -> Result<Option<f64>> {
        let Some(Sample { values, fraction }) = sample.filter(|sample| !sample.values.is_empty())
        else {
            return Ok(None);
        };
        values.sort_by(f64::total_cmp);
        let at = *fraction * (values.len() - 1) as f64;
        let (below, above) = (values[at.floor() as usize], values[at.ceil() as usize]);
        Ok(Some(if self.is_discrete { below } else { below + (above - below) * at.fract() }))
    }

    fn inverse(&self, call: &mut Context<'_>, sample: &mut Sample) -> Result<()> {
        let leaving = call.get::<Option<f64>>(0)?;
        if let Some(at) = sample.values.iter().position(|&value| Some(value) == leaving) {
            sample.values.remove(at);
        }
        Ok(())
    }
}

fn refusal(why: String) -> Error {
    Error::UserFunctionError(why.into())
}

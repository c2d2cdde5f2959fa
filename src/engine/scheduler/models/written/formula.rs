//! What a formula comes to, and the same sum written out with its numbers.

use crate::engine::config::policy::{Formula, Variable};
use crate::engine::expression::{Comparison, Function, Operator, number};

/// Results are rounded to this, so that sums which are equal on paper tie.
const PRECISION: f64 = 1e9;
/// Above that of any operator.
const OPERAND: u8 = u8::MAX;

pub(super) type Values<'a> = &'a dyn Fn(Variable) -> f64;

pub(super) fn evaluate(formula: &Formula, values: Values) -> f64 {
    let rounded = (exact(formula, values) * PRECISION).round() / PRECISION;
    // This also turns -0 into 0.
    rounded + 0.0
}

/// Dividing by zero gives an infinity. What has no value at all, such as 0 ÷ 0 or ∞ − ∞, is 0.
fn exact(formula: &Formula, values: Values) -> f64 {
    let result = match formula {
        Formula::Literal(literal) => number(literal).unwrap_or(0.0),
        Formula::Own(variable) => values(*variable),
        Formula::Binary(left, operator, right) => {
            let (left, right) = (exact(left, values), exact(right, values));
            match *operator {
                Operator::Or => f64::from(left != 0.0 || right != 0.0),
                Operator::And => f64::from(left != 0.0 && right != 0.0),
                Operator::Compare(comparison) => f64::from(comparison.holds(left, right)),
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                Operator::Divide => left / right,
            }
        }
        Formula::Call(function, arguments) => {
            let argument = |index: usize| exact(&arguments[index], values);
            match function {
                Function::Negate => -argument(0),
                Function::Not => f64::from(argument(0) == 0.0),
                Function::Known => f64::from(argument(0).is_finite()),
                Function::Round => argument(0).round(),
                Function::Percent => argument(0),
                Function::Min => argument(0).min(argument(1)),
                Function::Max => argument(0).max(argument(1)),
                Function::If => argument(if argument(0) != 0.0 { 1 } else { 2 }),
            }
        }
    };
    if result.is_nan() { 0.0 } else { result + 0.0 }
}

/// "4 − 4 ÷ 2". A name alone, or its negative, stays a name: its number would only repeat the result.
pub(super) fn written_out(formula: &Formula, values: Values) -> String {
    match formula {
        Formula::Own(variable) => variable.name(),
        Formula::Call(Function::Negate, inner) if matches!(inner[0], Formula::Own(_)) => {
            format!("−{}", written_out(&inner[0], values))
        }
        _ => with_numbers(formula, values, 0),
    }
}

/// In brackets, if its operator is weaker than `least`.
fn with_numbers(formula: &Formula, values: Values, least: u8) -> String {
    match formula {
        Formula::Literal(_) | Formula::Own(_) => match exact(formula, values) {
            negative if negative < 0.0 && least > 0 => format!("({})", shown(negative)),
            value => shown(value),
        },
        Formula::Binary(left, operator, right) => {
            let strength = operator.strength();
            let (left, right) = (with_numbers(left, values, strength), with_numbers(right, values, strength + 1));
            let sum = format!("{left} {} {right}", sign(*operator));
            if strength < least { format!("({sum})") } else { sum }
        }
        Formula::Call(function, arguments) => match Function::NAMED.iter().find(|(_, named, _)| named == function) {
            Some((name, ..)) => {
                let each: Vec<String> = arguments.iter().map(|argument| with_numbers(argument, values, 0)).collect();
                format!("{name}({})", each.join(", "))
            }
            None => format!("−{}", with_numbers(&arguments[0], values, OPERAND)),
        },
    }
}

fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Or => "or",
        Operator::And => "and",
        Operator::Compare(Comparison::Equal) => "=",
        Operator::Compare(how) => Comparison::SIGNS.iter().find(|(_, it)| *it == how).map_or("", |(sign, _)| sign),
        Operator::Add => "+",
        Operator::Subtract => "−",
        Operator::Multiply => "×",
        Operator::Divide => "÷",
    }
}

/// With at most three decimals, which a time in milliseconds needs.
pub(super) fn shown(value: f64) -> String {
    let size = if value.is_finite() { ((value.abs() * 1000.0).round() / 1000.0).to_string() } else { "∞".to_owned() };
    if value < 0.0 && size != "0" { format!("−{size}") } else { size }
}

pub(super) fn largest_constant(formula: &Formula) -> f64 {
    match formula {
        Formula::Literal(literal) => number(literal).unwrap_or(0.0),
        Formula::Own(_) => 0.0,
        Formula::Binary(left, _, right) => largest_constant(left).max(largest_constant(right)),
        Formula::Call(_, arguments) => arguments.iter().map(largest_constant).fold(0.0, f64::max),
    }
}

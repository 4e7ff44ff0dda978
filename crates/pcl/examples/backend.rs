//! A small backend, which prints a program's resources in the style of Python. The forms of
//! expression that it leaves out come out as `...`.
//!
//! `cargo run -p pcl --example backend -- DIRECTORY`

use pcl::lowered::{self, ExprId, ExprKind, Key, Step, TemplatePart};
use pcl::program::{NodeKind, Program};

fn main() -> Result<(), pcl::Error> {
    let checked = pcl::Checker::from_env().check(std::env::args().nth(1).unwrap_or_default())?;
    let lowered = lowered::lower(&checked);
    let printer = Printer { bound: checked.root(), program: &lowered[checked.root_id()] };
    for node in printer.program.nodes() {
        let bound = &printer.bound[node.id];
        let NodeKind::Resource(resource) = &bound.kind else { continue };
        println!(
            "{} = resource({:?}, {:?},",
            bound.name.text, resource.token.text, bound.logical_name
        );
        for input in &resource.inputs {
            if let Some(value) = printer.program.root(input.value) {
                println!("    {}={},", input.name.text, printer.expr(value));
            }
        }
        println!(")");
    }
    Ok(())
}

struct Printer<'a> {
    bound: &'a Program,
    program: &'a lowered::Program,
}

impl Printer<'_> {
    fn expr(&self, id: ExprId) -> String {
        match &self.program[id].kind {
            ExprKind::Bool(value) => if *value { "True" } else { "False" }.into(),
            ExprKind::Number(text) => text.to_string(),
            ExprKind::Tuple(elements) => {
                format!("[{}]", list(elements, |&element| self.expr(element)))
            }
            ExprKind::Object(entries) => format!(
                "{{{}}}",
                list(entries, |entry| format!(
                    "{}: {}",
                    self.key(&entry.key),
                    self.expr(entry.value)
                ))
            ),
            ExprKind::String(text) => format!("{text:?}"),
            ExprKind::Node(node) => self.bound[*node].name.text.to_string(),
            ExprKind::Variable(variable) => self.program[*variable].name.to_string(),
            ExprKind::Read { base, steps } | ExprKind::LiftedRead { base, steps } => {
                steps.iter().fold(self.expr(*base), |text, step| text + &self.step(step))
            }
            ExprKind::Binary { first, rest } => {
                rest.iter().fold(self.expr(*first), |left, (op, right)| {
                    format!("({left} {} {})", op.symbol(), self.expr(*right))
                })
            }
            ExprKind::Interpolate(parts) => {
                format!("Output.concat({})", list(parts, |part| self.part(part)))
            }
            ExprKind::Apply(apply) => {
                let sources = list(&apply.parameters, |parameter| self.expr(parameter.source));
                let names = list(&apply.parameters, |parameter| {
                    self.program[parameter.variable].name.to_string()
                });
                format!("apply([{sources}], lambda {names}: {})", self.expr(apply.body))
            }
            ExprKind::Convert(value) => self.expr(*value),
            _ => "...".into(),
        }
    }

    fn step(&self, step: &Step) -> String {
        match &step.key {
            Key::Name(name) => format!(".{name}"),
            Key::Expr(key) => format!("[{}]", self.expr(*key)),
        }
    }

    fn key(&self, key: &Key) -> String {
        match key {
            Key::Name(name) => format!("{name:?}"),
            Key::Expr(key) => self.expr(*key),
        }
    }

    fn part(&self, part: &TemplatePart) -> String {
        match part {
            TemplatePart::Text(text) => format!("{text:?}"),
            TemplatePart::Value(value) => self.expr(*value),
        }
    }
}

fn list<T>(items: &[T], print: impl Fn(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join(", ")
}

//! References to variables and nodes.

use pcl_diagnostics::suggest::Suggestion;
use pcl_diagnostics::{Applicability, Code, Diagnostic, Fix, Span};
use pcl_types::Ty;

use super::Typed;
use crate::binder::{Binder, Progress};
use crate::declare::Keyword;
use crate::wording::Quoted;
use crate::{Builtin, ExprKind, Name, NodeId, VariableId, terraform};

const WHERE_RANGE_IS: &str =
    "`range` exists in the inputs of a block whose `range` option is a number, list or map";

impl Binder<'_> {
    pub(super) fn bind_name(&mut self, span: Span) -> Typed {
        self.resolve_name(self.text(span)).unwrap_or_else(|| self.unknown_name(span, None))
    }

    pub(super) fn resolve_name(&mut self, name: &str) -> Option<Typed> {
        if let Some(id) = self.variable(name) {
            return Some((ExprKind::Variable(id), self.variables[id.index()].ty));
        }
        let id = self.declarations.resolve(name)?;
        self.named.push(id);
        Some((ExprKind::Node(id), self.node_type(id)))
    }

    fn variable(&self, name: &str) -> Option<VariableId> {
        self.scope.iter().rev().copied().find(|id| self.variables[id.index()].name.text == name)
    }

    /// A node that is not bound has the error type: either this binding is about to be undone, or
    /// it closes a cycle, which is reported later unless it is one of two components.
    fn node_type(&mut self, id: NodeId) -> Ty {
        let declaration = &self.declarations.nodes[id.index()];
        let is_mutual = || {
            declaration.keyword == Some(Keyword::Component)
                && self.progress[id.index()] == Progress::Started
                && self.current != Some(id)
        };
        match self.node(id) {
            Some(node) => node.ty,
            None if is_mutual() => self.provisional_component(declaration),
            None => Ty::ERROR,
        }
    }

    /// Reports a name that is not declared. `member` is the property that is read from it, if any.
    pub(super) fn unknown_name(&mut self, span: Span, member: Option<Name>) -> Typed {
        let name = self.text(span);
        let is_lost = |name: &str| self.declarations.may_have_lost(name);
        let is_prefix = matches!(name, "var" | "local" | "module" | "data");
        if is_lost(name) || member.as_ref().is_some_and(|member| is_prefix && is_lost(&member.text))
        {
            return (ExprKind::Error(Box::default()), Ty::ERROR);
        }
        let diagnostic =
            Diagnostic::new(Code::UnknownName, format!("cannot find {}", Quoted(name)))
                .primary(span, "not declared");
        let diagnostic =
            match member.and_then(|member| self.prefix_advice(&diagnostic, span, &member)) {
                Some(advised) => advised,
                None => self.name_advice(diagnostic, span),
            };
        (
            ExprKind::Error(Box::default()),
            self.report_excusable(diagnostic, self.lenient.allow_missing_variables),
        )
    }

    fn prefix_advice(
        &self,
        diagnostic: &Diagnostic,
        prefix: Span,
        member: &Name,
    ) -> Option<Diagnostic> {
        let name = self.text(prefix);
        let is_declared = self.declarations.value(&member.text).is_some()
            && self.variable(&member.text).is_none();
        let applicability = match name {
            "var" | "local" if is_declared => Applicability::Certain,
            _ if is_declared
                && (name.contains('_')
                    || matches!(name, "module" | "config" | "locals" | "resource")) =>
            {
                Applicability::Guess
            }
            _ => {
                return terraform::reference(name, &member.text)
                    .map(|advice| diagnostic.clone().help(advice));
            }
        };
        let fix = Fix::replace(prefix.cover(member.span), member.text.as_str(), applicability);
        Some(
            diagnostic
                .clone()
                .help(format!("names have no prefix in PCL: write `{}`", member.text))
                .fix(fix),
        )
    }

    fn name_advice(&self, diagnostic: Diagnostic, span: Span) -> Diagnostic {
        let name = self.text(span);
        let help = match (name, self.closest_name(name)) {
            ("range", _) => WHERE_RANGE_IS.into(),
            ("nil" | "None" | "undefined", _) => "did you mean `null`?".into(),
            _ if let Some((left, right)) = self.subtraction(name) => {
                format!("a name may hold `-`; to subtract, write `{left} - {right}`")
            }
            (_, meant @ Some(_)) => return diagnostic.suggest(span, meant),
            _ if Builtin::from_name(name).is_some() => {
                format!("`{name}` is a function: call it as `{name}(..)`")
            }
            _ => format!("declare it, or if it is meant as text write `\"{name}\"`"),
        };
        diagnostic.help(help)
    }

    /// Nothing is closer than a respelling, so the search of all names is only for the other cases.
    fn closest_name(&self, name: &str) -> Option<Suggestion<'_>> {
        let (declarations, respellings) = (&self.declarations, self.declarations.respellings(name));
        let is_other = |id: &NodeId| Some(*id) != self.current;
        let variables = self.scope.iter().map(|id| self.variables[id.index()].name.text.as_str());
        let undeclared = variables.chain(["true", "false", "null"]);
        if !respellings.is_empty() && respellings.iter().all(is_other) {
            let name_of = |id: &NodeId| declarations.nodes[id.index()].name.text.as_str();
            return self.reporter.closest(name, undeclared.chain(respellings.iter().map(name_of)));
        }
        let others = declarations.values().filter(|(_, id)| is_other(id));
        self.reporter.closest(name, undeclared.chain(others.map(|(name, _)| name)))
    }

    /// The two sides of a name such as `count-1`, whose left is declared.
    fn subtraction<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let is_known =
            |name| self.variable(name).is_some() || self.declarations.resolve(name).is_some();
        name.rsplit_once('-').filter(|&(left, right)| {
            is_known(left) && (is_known(right) || right.parse::<f64>().is_ok())
        })
    }
}

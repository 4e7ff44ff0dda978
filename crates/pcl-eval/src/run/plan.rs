//! What is worked out once for a program, however many instances of it run.

use std::sync::Arc;

use pcl::diagnostics::Span;
use pcl::program::{
    Builtin, ExprId, ExprKind, Node, NodeId, NodeKind, PackageId, PackageUse, Program,
};
use pcl::schema::{Token, Version};
use rustc_hash::FxHashSet;
use smol_str::ToSmolStr;

use crate::expr::Operand;
use crate::monitor::{Package, Parameterization};

pub(crate) struct Plan<'a> {
    pub(crate) program: &'a Program,
    /// One for each expression.
    pub(crate) operands: Vec<Operand<'a>>,
    /// For each node, the nodes that wait for it.
    pub(super) dependents: Vec<Vec<NodeId>>,
    /// For each node, how many it waits for.
    pub(super) waits: Vec<u32>,
    /// For each node, how many name it.
    pub(super) readers: Vec<u32>,
    /// Each pair of components that read each other, in both orders.
    peers: FxHashSet<(NodeId, NodeId)>,
    plugins: Vec<Option<Arc<Package>>>,
    /// The places, in order, of the calls whose results can have marks that no argument has.
    marking_calls: Vec<Span>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let is_component = |id: NodeId| matches!(program[id].kind, NodeKind::Component(_));
        let edges = || {
            program.nodes().flat_map(|(id, node)| node.dependencies.iter().map(move |&on| (id, on)))
        };
        let links: FxHashSet<_> =
            edges().filter(|&(id, on)| is_component(id) && is_component(on)).collect();
        let peers: FxHashSet<_> =
            links.iter().copied().filter(|&(id, on)| links.contains(&(on, id))).collect();
        let count = program.nodes().len();
        let (mut dependents, mut waits) = (vec![Vec::new(); count], vec![0; count]);
        for (id, on) in edges().filter(|edge| !peers.contains(edge)).chain(version_gate(program)) {
            dependents[on.index()].push(id);
            waits[id.index()] += 1;
        }
        let mut readers = vec![0; count];
        edges().for_each(|(_, on)| readers[on.index()] += 1);
        let plugins =
            program.packages().map(|(_, package)| plugin(package).map(Arc::new)).collect();
        let operands = Operand::all(program);
        let marking = program.exprs().filter(|(_, expr)| makes_marks(&expr.kind));
        let mut marking_calls: Vec<_> = marking.map(|(_, expr)| expr.span).collect();
        marking_calls.sort_unstable();
        Self { program, operands, dependents, waits, readers, peers, plugins, marking_calls }
    }

    /// Whether an expression of `node` can yield a mark that none of its parts has.
    pub(crate) fn makes_marks(&self, node: &Node) -> bool {
        let Span { file, range } = node.span;
        let first = self
            .marking_calls
            .partition_point(|call| (call.file, call.range.start) < (file, range.start));
        self.marking_calls
            .get(first)
            .is_some_and(|call| call.file == file && call.range.start < range.end)
    }

    /// The components that `node` reads and that read it.
    pub(super) fn peers_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.program[node]
            .dependencies
            .iter()
            .copied()
            .filter(move |&other| self.peers.contains(&(node, other)))
    }

    /// Whether `input` of component `node` names a peer, and so is evaluated only when it is needed.
    pub(super) fn is_deferred(&self, node: NodeId, input: ExprId) -> bool {
        let mut waiting = if self.peers.is_empty() { Vec::new() } else { vec![input] };
        while let Some(id) = waiting.pop() {
            match &self.program[id].kind {
                ExprKind::Node(other) if self.peers.contains(&(node, *other)) => return true,
                kind => kind.for_each_part(&mut |part| waiting.push(part)),
            }
        }
        false
    }

    /// The plugin of `package`, or else of the package that `token` names.
    pub(crate) fn plugin(&self, package: Option<PackageId>, token: &str) -> Option<Arc<Package>> {
        let package = package.or_else(|| {
            let name = Token::parse(token).ok()?.package_name();
            self.program
                .packages()
                .find(|(_, package)| package.request.name == name)
                .map(|(id, _)| id)
        })?;
        self.plugins[package.index()].clone()
    }
}

fn makes_marks(kind: &ExprKind) -> bool {
    match kind {
        ExprKind::Call(call) => {
            matches!(call.builtin, Builtin::Secret | Builtin::GetOutput | Builtin::ResourceExists)
        }
        _ => matches!(kind, ExprKind::Invoke(_) | ExprKind::MethodCall(_)),
    }
}

/// Makes each resource and component wait for the `pulumi` block, unless the block waits for it.
fn version_gate(program: &Program) -> Vec<(NodeId, NodeId)> {
    let Some((gate, _)) =
        program.nodes().find(|(_, node)| matches!(node.kind, NodeKind::Pulumi { .. }))
    else {
        return Vec::new();
    };
    let (mut before, mut waiting) = (FxHashSet::default(), vec![gate]);
    while let Some(id) = waiting.pop() {
        waiting.extend(program[id].dependencies.iter().filter(|&&on| before.insert(on)));
    }
    let gated =
        program.nodes().filter(|(id, node)| node.options().is_some() && !before.contains(id));
    gated.map(|(id, _)| (id, gate)).collect()
}

/// The plugin behind a package. The engine itself serves `pulumi`.
fn plugin(package: &PackageUse) -> Option<Package> {
    let (request, schema) = (&package.request, package.schema.as_deref());
    let text = |version: Option<&Version>| version.map(ToSmolStr::to_smolstr);
    let version = text(request.version.as_ref().or_else(|| schema?.version()));
    let download_url =
        request.download_url.clone().or_else(|| schema?.download_url().map(Into::into));
    let Some(base) = request.parameterization.as_ref().or_else(|| schema?.parameterization())
    else {
        let plugin =
            Package { name: request.name.clone(), version, download_url, ..Package::default() };
        return (request.name != "pulumi").then_some(plugin);
    };
    let (name, version) = (request.name.clone(), version.unwrap_or_default());
    let parameters = Some(Parameterization { name, version, value: base.value.clone() });
    let is_extension = schema.is_some_and(|schema| schema.is_extension());
    let (parameterization, extension) =
        if is_extension { (None, parameters) } else { (parameters, None) };
    let version = text(base.base_version.as_ref());
    Some(Package {
        name: base.base_name.clone(),
        version,
        download_url,
        parameterization,
        extension,
    })
}

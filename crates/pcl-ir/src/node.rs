//! The declarations of a program.

use pcl::program::{self as bound, ComponentSource, Program};
use pcl::schema::Member;

use crate::options::Options;
use crate::writer::{
    Comments, ExprAt, MemberAt, NodeAt, ProgramAt, Span, TypeAt, VariableAt, Writer, all,
};

json_types! {
    /// A top-level declaration.
    struct Node<'a> {
        /// The name by which the program refers to it.
        name: &'a str,
        /// The name that the engine, or a component's user, sees.
        logical_name: &'a str,
        #[serde(flatten)]
        kind: NodeKind<'a>,
        /// The type of a reference to it.
        r#type: TypeAt,
        /// The nodes that it names.
        dependencies: Vec<NodeAt>,
        span: Span,
        comments: Option<Comments<'a>>,
    }

    enum NodeKind<'a> {
        Config {
            /// The type of its label.
            declared: TypeAt,
            default: Option<ExprAt>,
            description: Option<&'a str>,
            nullable: bool,
            secret: bool,
        },
        Local { value: ExprAt },
        Output { value: ExprAt, description: Option<&'a str> },
        Resource(Resource<'a>),
        /// An existing resource. Its inputs are the state to look it up by.
        Read {
            id: ExprAt,
            #[serde(flatten)]
            resource: Resource<'a>,
        },
        /// An instance of the program at `path`, or else a bare component resource of type `token`.
        Component {
            path: Option<&'a str>,
            program: Option<ProgramAt>,
            token: Option<&'a str>,
            /// The type of one instance.
            instance: TypeAt,
            inputs: Vec<Input<'a>>,
            options: Options<'a>,
        },
        Hook {
            /// `resource` or `error`.
            hook_kind: &'static str,
            args: VariableAt,
            command: ExprAt,
            on_dry_run: Option<ExprAt>,
            ignore_errors: Option<ExprAt>,
        },
        Pulumi { required_version_range: Option<ExprAt> },
    }

    struct Resource<'a> {
        /// The token as it is written. The engine gets the member's.
        token: &'a str,
        /// Null if the type is unknown.
        member: Option<MemberAt>,
        /// The type of one instance, which is the node's unless there is a `range`.
        instance: TypeAt,
        inputs: Vec<Input<'a>>,
        options: Options<'a>,
    }

    /// One input of a resource or component.
    struct Input<'a> {
        name: &'a str,
        value: ExprAt,
        /// Where the name is.
        span: Span,
        comments: Option<Comments<'a>>,
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn node(&mut self, program: &'a Program, node: &'a bound::Node) -> Node<'a> {
        Node {
            name: &node.name.text,
            logical_name: &node.logical_name,
            kind: self.node_kind(program, &node.kind),
            r#type: self.ty(node.ty),
            dependencies: all(&node.dependencies),
            span: self.span(node.span),
            comments: self.comments(node.span),
        }
    }

    fn node_kind(&mut self, program: &'a Program, kind: &'a bound::NodeKind) -> NodeKind<'a> {
        match kind {
            bound::NodeKind::Config(config) => NodeKind::Config {
                declared: self.ty(config.declared),
                default: config.default.map(Into::into),
                description: config.description.as_deref(),
                nullable: config.nullable,
                secret: config.secret,
            },
            bound::NodeKind::Local(value) => NodeKind::Local { value: (*value).into() },
            bound::NodeKind::Output(output) => NodeKind::Output {
                value: output.value.into(),
                description: output.description.as_deref(),
            },
            bound::NodeKind::Resource(resource) => {
                NodeKind::Resource(self.resource(program, resource))
            }
            bound::NodeKind::Read { id, resource } => {
                let resource = self.resource(program, resource);
                resource.member.inspect(|member| self.members[member.0].is_read = true);
                NodeKind::Read { id: (*id).into(), resource }
            }
            bound::NodeKind::Component(component) => self.component(program, component),
            bound::NodeKind::Hook(hook) => NodeKind::Hook {
                hook_kind: hook.kind.label(),
                args: hook.args.into(),
                command: hook.command.into(),
                on_dry_run: hook.on_dry_run.map(Into::into),
                ignore_errors: hook.ignore_errors.map(Into::into),
            },
            bound::NodeKind::Pulumi { required_version_range } => {
                NodeKind::Pulumi { required_version_range: required_version_range.map(Into::into) }
            }
        }
    }

    fn resource(&mut self, program: &'a Program, resource: &'a bound::Resource) -> Resource<'a> {
        Resource {
            token: &resource.token.text,
            member: self.reach_named(program, resource.schema.as_ref(), Member::Resource),
            instance: self.ty(resource.instance),
            inputs: self.inputs(program, &resource.inputs),
            options: self.options(&resource.options),
        }
    }

    fn component(&mut self, program: &'a Program, component: &'a bound::Component) -> NodeKind<'a> {
        let (path, own, token) = match &component.source {
            ComponentSource::Directory { path, program } => (Some(&*path.text), *program, None),
            ComponentSource::Token(token) => (None, None, Some(&*token.text)),
        };
        NodeKind::Component {
            path,
            program: own.map(Into::into),
            token,
            instance: self.ty(component.instance),
            inputs: self.inputs(program, &component.inputs),
            options: self.options(&component.options),
        }
    }

    fn inputs(&self, program: &Program, inputs: &'a [bound::Input]) -> Vec<Input<'a>> {
        let input = |bound::Input { name, value }: &'a bound::Input| Input {
            name: &name.text,
            value: (*value).into(),
            span: self.span(name.span),
            comments: self.entry_comments(name.span, program[*value].span),
        };
        inputs.iter().map(input).collect()
    }
}

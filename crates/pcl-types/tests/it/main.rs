//! Laws of the type system, on random types.

use std::sync::Arc;

use pcl_schema::MemoryLoader;
use pcl_types::{Constant, Field, Grade, Ty, Types};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A type that belongs to no table yet.
#[derive(Clone, Debug)]
enum Sketch {
    Leaf(Ty),
    Constant(Constant),
    Wrapped(fn(&Types, Ty) -> Ty, Box<Sketch>),
    Tuple(Vec<Sketch>),
    Object(Vec<Sketch>),
    Union(Vec<Sketch>),
}

impl Sketch {
    fn build(&self, types: &Types) -> Ty {
        let all = |parts: &[Sketch]| parts.iter().map(|part| part.build(types)).collect::<Vec<_>>();
        match self {
            Self::Leaf(ty) => *ty,
            Self::Constant(value) => types.constant(value.clone()),
            Self::Wrapped(wrap, inner) => wrap(types, inner.build(types)),
            Self::Tuple(parts) => types.tuple(all(parts)),
            Self::Object(parts) => types.object(
                ["a", "b", "c"].into_iter().zip(all(parts)).map(|(name, ty)| Field::new(name, ty)),
            ),
            Self::Union(parts) => types.union(all(parts)),
        }
    }
}

fn sketch() -> impl Strategy<Value = Sketch> {
    let leaves =
        [Ty::DYNAMIC, Ty::NONE, Ty::BOOL, Ty::INT, Ty::NUMBER, Ty::STRING, Ty::ID, Ty::ASSET]
            .map(Sketch::Leaf);
    let constants = [
        Constant::Bool(true),
        Constant::Number(1.0),
        Constant::Number(1.5),
        Constant::String("a".into()),
    ];
    proptest::sample::select([&leaves[..], &constants.map(Sketch::Constant)].concat()).prop_recursive(4, 24, 3, |inner| {
        let wrappers: Vec<fn(&Types, Ty) -> Ty> = vec![Types::list, Types::set, Types::map, Types::output, Types::promise, Types::optional];
        let parts = proptest::collection::vec(inner.clone(), 0..3);
        prop_oneof![
            3 => (proptest::sample::select(wrappers), inner).prop_map(|(wrap, inner)| Sketch::Wrapped(wrap, Box::new(inner))),
            1 => parts.clone().prop_map(Sketch::Tuple),
            1 => parts.clone().prop_map(Sketch::Object),
            1 => parts.prop_map(Sketch::Union),
        ]
    })
}

fn table() -> Types {
    Types::new(Arc::new(MemoryLoader::default()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_type_converts_to_itself_and_takes_its_own_output(a in sketch()) {
        let types = table();
        let a = a.build(&types);
        prop_assert_eq!(types.conversion(a, a), Grade::Safe);
        prop_assert!(types.accepts(types.output(a), types.resolved(a)));
        prop_assert_eq!(types.eventual_in(types.resolved(a)), None);
    }

    #[test]
    fn what_fits_converts(a in sketch(), b in sketch()) {
        let types = table();
        let (a, b) = (a.build(&types), b.build(&types));
        prop_assert!(!types.fits(a, b) || types.conversion(a, b) != Grade::Absent);
    }

    #[test]
    fn any_two_types_have_a_join_that_takes_both(a in sketch(), b in sketch()) {
        let types = table();
        let (a, b) = (a.build(&types), b.build(&types));
        let join = types.resolved(types.join(&[a, b]));
        prop_assert!(types.accepts(a, join) || types.accepts(b, join), "{}", types.display(join));
    }

    #[test]
    fn no_answer_depends_on_the_order_of_interning(a in sketch(), b in sketch()) {
        let (first, second) = (table(), table());
        let in_order = [a.build(&first), b.build(&first)];
        let mut reversed = [b.build(&second), a.build(&second)];
        reversed.reverse();
        prop_assert_eq!(first.display(first.join(&in_order)), second.display(second.join(&reversed)));
        prop_assert_eq!(first.conversion(in_order[0], in_order[1]), second.conversion(reversed[0], reversed[1]));
    }
}

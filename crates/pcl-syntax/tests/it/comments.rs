use pcl_syntax::Comment;

use crate::parse;

#[test]
fn comments_attach_to_their_items() {
    let text = "# file\n\n# one\r\n// two\r\na = 1 /* three */ # four\n/* five */ b = 2\n# end";
    let tree = parse(text).tree;
    let [a, b] = &tree[tree.root().items] else { panic!() };
    let texts = |comments: &[Comment]| -> Vec<_> {
        comments.iter().map(|comment| comment.text(text).trim()).collect()
    };
    assert_eq!(tree.comments().len(), 7);
    assert_eq!(texts(tree.comments_before(text, a.range())), ["one", "two"]);
    assert_eq!(texts(tree.comments_after(text, a.range())), ["three", "four"]);
    assert_eq!(texts(tree.comments_before(text, b.range())), ["five"]);
    assert_eq!(tree.comments_after(text, b.range()), []);
}

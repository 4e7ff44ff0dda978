//! Templates and their directives.

use pcl::program::{ExprId, TemplatePart};
use pcl_value::{Kind, MAX_EXPANDED_SIZE, MarkSet, TooLarge, Value};

use super::Interpreter;
use super::budget::BYTES_PER_STEP;
use crate::convert::scalar;
use crate::descend;
use crate::fault::Result;

/// What a template has met besides its text.
#[derive(Default)]
struct Joined {
    marks: MarkSet,
    unknown: bool,
}

impl Interpreter<'_, '_> {
    pub(super) fn template(&mut self, parts: &[TemplatePart]) -> Result<Value> {
        self.spend(0)?;
        let start = self.scratch.text.len();
        let mut joined = Joined::default();
        let result = self.write_parts(parts, &mut joined).map(|()| match joined.unknown {
            true => Value::UNKNOWN,
            false => Value::from_bytes(&self.scratch.text[start..]),
        });
        let written = self.scratch.text.len() - start;
        self.scratch.text.truncate(start);
        self.spend(written / BYTES_PER_STEP)?;
        Ok(result?.marked(&joined.marks.finish()))
    }

    fn write_parts(&mut self, parts: &[TemplatePart], joined: &mut Joined) -> Result<()> {
        parts.iter().try_for_each(|part| match part {
            TemplatePart::Text(text) => self.write(text.as_bytes()),
            TemplatePart::Value(id) => self.write_value(*id, joined),
            TemplatePart::If { condition, then, otherwise } => descend(|| {
                let truth = self.truth(*condition, &mut joined.marks)?;
                joined.unknown |= truth.is_none();
                self.write_branch(then, truth == Some(true), joined)?;
                self.write_branch(otherwise, truth == Some(false), joined)
            }),
            TemplatePart::For { over, body } => descend(|| {
                let collection = self.evaluate(over.collection)?;
                joined.marks.add(collection.marks());
                joined.unknown |= collection.is_unknown();
                self.repeat(over, &collection, |this| this.write_parts(body, joined))
            }),
        })
    }

    fn write_branch(
        &mut self,
        parts: &[TemplatePart],
        taken: bool,
        joined: &mut Joined,
    ) -> Result<()> {
        if taken {
            return self.write_parts(parts, joined);
        }
        if let Some(skipped) = self.untaken(|this| this.template(parts)) {
            joined.marks.add(skipped.marks());
        }
        Ok(())
    }

    fn write_value(&mut self, id: ExprId, joined: &mut Joined) -> Result<()> {
        let value = self.evaluate(id)?;
        joined.marks.add(value.marks());
        joined.unknown |= value.is_unknown();
        match value.kind() {
            Kind::Unknown => Ok(()),
            Kind::Number(number) => number.with_text(|text| self.write(text.as_bytes())),
            _ => self.write(&scalar::bytes(&value).map_err(|fault| self.blame(id, fault))?),
        }
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if (self.scratch.text.len() + bytes.len()) as u64 > MAX_EXPANDED_SIZE {
            return Err(TooLarge.into());
        }
        self.scratch.text.extend_from_slice(bytes);
        Ok(())
    }
}

//! Templates and their directives.

use pcl::program::{ExprId, Loop, TemplatePart};
use pcl_value::{Kind, MAX_EXPANDED_SIZE, MarkSet, Number, TooLarge, Value};

use super::budget::BYTES_PER_STEP;
use super::{Interpreter, Reader};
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
        let result = self.write_parts(parts, &mut joined);
        let result = self.spend((self.scratch.text.len() - start) / BYTES_PER_STEP).and(result);
        let value = result.map(|()| match joined.unknown {
            true => Value::UNKNOWN.with_marks(joined.marks.finish()),
            false => {
                Value::from_bytes(&self.scratch.text[start..]).with_marks(joined.marks.finish())
            }
        });
        self.scratch.text.truncate(start);
        value
    }

    fn write_parts(&mut self, parts: &[TemplatePart], joined: &mut Joined) -> Result<()> {
        for part in parts {
            match part {
                TemplatePart::Text(text) => write(&mut self.scratch.text, text.as_bytes())?,
                TemplatePart::Value(id) => self.write_value(*id, joined)?,
                TemplatePart::If { condition, then, otherwise } => {
                    self.write_if(*condition, [then, otherwise], joined)?
                }
                TemplatePart::For { over, body } => self.write_for(over, body, joined)?,
            }
        }
        Ok(())
    }

    fn write_if(
        &mut self,
        condition: ExprId,
        [then, otherwise]: [&[TemplatePart]; 2],
        joined: &mut Joined,
    ) -> Result<()> {
        descend(|| {
            let truth = self.truth(condition, &mut joined.marks)?;
            joined.unknown |= truth.is_none();
            self.write_branch(then, truth == Some(true), joined)?;
            self.write_branch(otherwise, truth == Some(false), joined)
        })
    }

    fn write_for(&mut self, over: &Loop, body: &[TemplatePart], joined: &mut Joined) -> Result<()> {
        descend(|| {
            let collection = self.evaluate(over.collection)?;
            joined.marks.add(collection.marks());
            joined.unknown |= collection.is_unknown();
            self.repeat(over, &collection, |this| this.write_parts(body, joined))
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
        if self.may_meet_marks()
            && let Some(skipped) = self.untaken(|this| this.template(parts))
        {
            joined.marks.add(skipped.marks());
        }
        Ok(())
    }

    #[inline]
    fn write_value(&mut self, id: ExprId, joined: &mut Joined) -> Result<()> {
        let reader = Reader::new(self.scope, &self.scratch.variables);
        let written = if let Some(value) = reader.place(id) {
            joined.write(&mut self.scratch.text, value)
        } else if let Some(number) = reader.double(id) {
            write_number(&mut self.scratch.text, &number.into())
        } else {
            let value = self.evaluate(id)?;
            joined.write(&mut self.scratch.text, &value)
        };
        written.map_err(|fault| if fault.is_limit() { fault } else { self.blame(id, fault) })
    }
}

impl Joined {
    fn write(&mut self, out: &mut Vec<u8>, value: &Value) -> Result<()> {
        self.marks.add(value.marks());
        match value.kind() {
            Kind::String(text) => write(out, text.as_bytes()),
            Kind::Number(number) => write_number(out, number),
            Kind::Unknown => {
                self.unknown = true;
                Ok(())
            }
            _ => write(out, &scalar::bytes(value)?),
        }
    }
}

fn write_number(out: &mut Vec<u8>, number: &Number) -> Result<()> {
    number.with_text(|text| write(out, text.as_bytes()))
}

#[inline]
fn write(out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    if (out.len() + bytes.len()) as u64 > MAX_EXPANDED_SIZE {
        return Err(TooLarge.into());
    }
    out.extend_from_slice(bytes);
    Ok(())
}

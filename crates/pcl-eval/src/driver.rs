//! The asynchronous part: it carries a [`Run`]'s requests to the monitor and the answers back.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use futures_channel::mpsc::{self, UnboundedReceiver};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use crate::monitor::{Firing, Monitor, ResourceKind, ResourceRequest};
use crate::run::Run;
use crate::{ComponentRoot, Evaluator, Outcome, Status};

pub(crate) async fn run_stack(
    evaluator: &Evaluator<'_>,
    monitor: &impl Monitor,
    root: ComponentRoot,
) -> Outcome {
    let mut driver = Driver::new(evaluator, monitor);
    driver.run_root(root, true).await;
    if driver.run.status() == Status::Succeeded {
        let finished = driver.serve(monitor.finish()).await;
        driver.run.note(finished);
    }
    driver.run.outcome()
}

pub(crate) async fn run_component(
    evaluator: &Evaluator<'_>,
    monitor: &impl Monitor,
    root: ComponentRoot,
    done: impl FnOnce(Outcome),
) {
    let mut driver = Driver::new(evaluator, monitor);
    driver.run_root(root, false).await;
    done(driver.run.outcome());
    if driver.run.has_hooks() {
        driver.serve(pending::<()>()).await;
    }
}

struct Driver<'a, M> {
    run: Run<'a>,
    monitor: &'a M,
    firings: UnboundedReceiver<Firing>,
}

impl<'a, M: Monitor> Driver<'a, M> {
    fn new(evaluator: &'a Evaluator<'a>, monitor: &'a M) -> Self {
        let (sender, firings) = mpsc::unbounded();
        Self { run: Run::new(evaluator, monitor.invokes_keep_marks(), sender), monitor, firings }
    }

    async fn run_root(&mut self, root: ComponentRoot, is_stack: bool) {
        let request = ResourceRequest {
            token: root.token,
            name: root.name,
            kind: ResourceKind::Component,
            inputs: root.inputs.clone(),
            options: Arc::new(root.options),
            package: None,
            position: None,
        };
        let urn = match self.monitor.register_resource(request).await {
            Ok(registration) => registration.urn,
            Err(error) => return self.run.note(Err(error)),
        };
        self.run.start(urn.clone(), (!is_stack).then_some(root.inputs));
        self.serve(async {}).await;
        let outputs = self.run.conclude();
        let registered = self.monitor.register_outputs(urn, outputs).await;
        self.run.note(registered);
    }

    /// Advances the run and answers its hooks, until nothing is in flight and `until` is done.
    async fn serve<T>(&mut self, until: impl Future<Output = T>) -> T {
        let Self { run, monitor, firings } = self;
        let mut until = pin!(until);
        let mut in_flight = FuturesUnordered::new();
        poll_fn(|context| {
            loop {
                while let Poll::Ready(Some(firing)) = firings.poll_next_unpin(context) {
                    run.fire(firing);
                }
                run.advance(monitor.answers_at_once());
                while let Some((ticket, request)) = run.next_request(in_flight.len()) {
                    in_flight.push(request.perform(*monitor).map(|response| (ticket, response)));
                }
                match std::task::ready!(in_flight.poll_next_unpin(context)) {
                    Some((ticket, response)) => run.answer(ticket, response),
                    None => return until.as_mut().poll(context),
                }
            }
        })
        .await
    }
}

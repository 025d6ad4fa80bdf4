//! Work on several threads, with the results in order and few of them waiting.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Room for the deepest document and the deepest rule together, in any build.
const STACK_BYTES: usize = 8 << 20;

/// The results that may wait for the consumer, for each thread.
const BACKLOG: usize = 4;

pub(crate) fn thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Gives `consume` the result of `work` on each of `units`, in order, until it breaks.
pub(crate) fn for_each<U: Send, R: Send, B>(
    jobs: NonZeroUsize,
    mut units: impl Iterator<Item = U> + Send,
    work: impl Fn(U) -> R + Sync,
    mut consume: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let first: Vec<U> = units.by_ref().take(2).collect();
    let threads = if first.len() < 2 || jobs.get() == 1 {
        0
    } else {
        jobs.get()
    };
    let units = Mutex::new(first.into_iter().chain(units));
    thread::scope(|scope| {
        // Each unit takes a place in the queue as it starts, and fills it when it is done.
        let (queue, places) = mpsc::sync_channel(BACKLOG * threads);
        for _ in 0..threads {
            let (queue, units, work) = (queue.clone(), &units, &work);
            let worker = move || -> Option<()> {
                loop {
                    let (fill, place) = mpsc::sync_channel(1);
                    let mut units = units.lock().ok()?;
                    let unit = units.next()?;
                    queue.send(place).ok()?;
                    drop(units);
                    fill.send(work(unit)).ok()?;
                }
            };
            if thread().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(queue);
        places
            .into_iter()
            .map_while(|place| place.recv().ok())
            .try_for_each(&mut consume)
    })?;
    // All of the work is left for this thread if no other could, or needed to, start.
    units
        .into_inner()
        .into_iter()
        .flatten()
        .map(work)
        .try_for_each(consume)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_order_and_stops_when_told() {
        for jobs in [1, 2, 7] {
            let mut seen = Vec::new();
            let uneven = |number: u64| {
                thread::sleep(std::time::Duration::from_micros(number * 37 % 200));
                number
            };
            let outcome = for_each(jobs.try_into().unwrap(), 0.., uneven, |number| {
                seen.push(number);
                match number {
                    99 => ControlFlow::Break("enough"),
                    _ => ControlFlow::Continue(()),
                }
            });
            assert_eq!(outcome, ControlFlow::Break("enough"));
            assert_eq!(seen, (0..100).collect::<Vec<_>>());
        }
    }
}

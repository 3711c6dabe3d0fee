//! Parallel work with results in a fixed order. Workers send what they finish, and the calling
//! thread puts it in order. Jobs must not wait for each other, and so must not nest.

use super::Engine;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

impl Engine {
    /// Applies `work` to each item in parallel, and keeps their order.
    pub fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl Fn(&'a T) -> R + Sync,
    ) -> Vec<R> {
        self.in_order(items.iter(), work, |_| false, |results| results.collect())
    }

    /// Works on `jobs` in parallel while `consume`, on this thread, reads the results in order.
    /// They end with the first that `is_last`; jobs after it, or after `consume` returns, do not start.
    pub fn in_order<J: Send, R: Send, T>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> R + Sync,
        is_last: impl Fn(&R) -> bool + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = R>) -> T,
    ) -> T {
        let end = AtomicUsize::new(usize::MAX);
        let (sender, receiver) = mpsc::channel();
        self.pool.in_place_scope(|scope| {
            let (end, work, is_last) = (&end, &work, &is_last);
            scope.spawn(move |_| {
                jobs.enumerate()
                    .take_while(|(index, _)| *index < end.load(Relaxed))
                    .par_bridge()
                    .for_each(|(index, job)| {
                        let result = work(job);
                        if is_last(&result) {
                            end.fetch_min(index + 1, Relaxed);
                        }
                        let _ = sender.send((index, result));
                    });
            });
            let mut early = HashMap::new();
            let mut results = (0usize..)
                .take_while(|index| *index < end.load(Relaxed))
                .map_while(|index| {
                    while !early.contains_key(&index) {
                        let next = receiver.try_recv().or_else(|_| {
                            // Being woken for each of many small results takes the cores from the jobs.
                            std::thread::sleep(Duration::from_micros(50) * index.min(100) as u32);
                            receiver.recv()
                        });
                        early.extend([next.ok()?]);
                    }
                    early.remove(&index)
                });
            let consumed = consume(&mut results);
            end.store(0, Relaxed);
            consumed
        })
    }
}

//! Spreads many small, independent reads over the cores.

use crate::messages as msg;
use std::thread;

/// Below this many items a thread costs more than it saves.
const ITEMS_PER_THREAD: usize = 48;

/// Maps each run of `items` on a thread of its own, and keeps the order.
pub fn chunks<T: Sync, R: Send>(items: &[T], map: impl Fn(&[T]) -> Vec<R> + Sync) -> Vec<R> {
    let wanted = (items.len() / ITEMS_PER_THREAD).min(8);
    if wanted < 2 {
        return map(items);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(wanted);
    let (first, rest) = items.split_at(items.len().div_ceil(threads));
    let lang = msg::language();
    let map = |chunk| msg::in_language(lang, || map(chunk));
    thread::scope(|scope| {
        let workers: Vec<_> =
            rest.chunks(first.len()).map(|chunk| scope.spawn(|| map(chunk))).collect();
        let mut results = map(first);
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

pub fn map<T: Sync, R: Send>(items: &[T], map: impl Fn(&T) -> R + Sync) -> Vec<R> {
    chunks(items, |chunk| chunk.iter().map(&map).collect())
}

//! Containers for sparse matrices: many short lists in one allocation, and sets of indices.

use std::ops::{Index, IndexMut};

/// The rows, or the columns, of a sparse matrix.
pub(super) type Matrix<T> = Lists<(usize, T)>;

#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
    limit: usize,
}

/// Numbered lists in one arena. A list that outgrows its room moves to the arena's end.
#[derive(Clone, Default)]
pub(super) struct Lists<E> {
    spans: Vec<Span>,
    items: Vec<E>,
}

impl<E: Copy + Default> Lists<E> {
    /// No lists yet, and memory for so many lists and items.
    pub(super) fn with_capacity(lists: usize, items: usize) -> Self {
        Self { spans: Vec::with_capacity(lists), items: Vec::with_capacity(items) }
    }

    /// Empty lists, each with room for the given number of items.
    pub(super) fn with_room(sizes: impl IntoIterator<Item = usize>) -> Self {
        let mut limit = 0;
        let spans = sizes.into_iter().map(|size| {
            let start = limit;
            limit += size;
            Span { start, end: start, limit }
        });
        Self { spans: spans.collect(), items: vec![E::default(); limit] }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The room that all lists take: their total length, unless some have changed size.
    pub(super) fn size(&self) -> usize {
        self.items.len()
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[E]> + ExactSizeIterator {
        self.spans.iter().map(|span| &self.items[span.start..span.end])
    }

    pub(super) fn push_list(&mut self, items: impl IntoIterator<Item = E>) {
        let start = self.items.len();
        self.items.extend(items);
        self.spans.push(Span { start, end: self.items.len(), limit: self.items.len() });
    }

    #[inline]
    pub(super) fn push(&mut self, list: usize, item: E) {
        if self.spans[list].end == self.spans[list].limit {
            self.relocate(list);
        }
        let span = &mut self.spans[list];
        self.items[span.end] = item;
        span.end += 1;
    }

    #[cold]
    fn relocate(&mut self, list: usize) {
        let (span, start) = (self.spans[list], self.items.len());
        self.items.extend_from_within(span.start..span.end);
        let end = self.items.len();
        self.items.resize(end + (end - start) + 4, E::default());
        self.spans[list] = Span { start, end, limit: self.items.len() };
    }

    /// Takes out the first item that is `wanted`; the list's last item fills the gap.
    #[inline]
    pub(super) fn remove(&mut self, list: usize, wanted: impl Fn(&E) -> bool) -> Option<E> {
        let span = &mut self.spans[list];
        let items = &mut self.items[span.start..span.end];
        let found = items.iter().position(wanted)?;
        span.end -= 1;
        let last = items[items.len() - 1];
        Some(std::mem::replace(&mut items[found], last))
    }

    pub(super) fn truncate(&mut self, list: usize, len: usize) {
        let span = &mut self.spans[list];
        span.end = span.end.min(span.start + len);
    }
}

impl<T: Copy + Default> Matrix<T> {
    /// The transpose, which has `width` lists.
    pub(super) fn transposed(&self, width: usize) -> Self {
        let mut sizes = vec![0; width];
        self.iter().flatten().for_each(|(j, _)| sizes[*j] += 1);
        let mut transpose = Self::with_room(sizes);
        for (i, list) in self.iter().enumerate() {
            list.iter().for_each(|&(j, a)| transpose.push(j, (i, a)));
        }
        transpose
    }

    /// Replaces each index `i` by `new[i]`, in a matrix whose lists have no spare room.
    pub(super) fn renumber(&mut self, new: &[usize]) {
        self.items.iter_mut().for_each(|(i, _)| *i = new[*i]);
    }
}

impl<E> Index<usize> for Lists<E> {
    type Output = [E];

    #[inline]
    fn index(&self, list: usize) -> &[E] {
        let span = &self.spans[list];
        &self.items[span.start..span.end]
    }
}

impl<E> IndexMut<usize> for Lists<E> {
    #[inline]
    fn index_mut(&mut self, list: usize) -> &mut [E] {
        let span = &self.spans[list];
        &mut self.items[span.start..span.end]
    }
}

/// A set of indices below a fixed bound.
#[derive(Clone, Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub(super) fn new(bound: usize) -> Self {
        Self(vec![0; bound / 64 + 1])
    }

    #[inline]
    pub(super) fn insert(&mut self, i: usize) {
        self.0[i / 64] |= 1 << (i % 64);
    }

    #[inline]
    pub(super) fn set(&mut self, i: usize, present: bool) {
        let word = &mut self.0[i / 64];
        *word = *word & !(1 << (i % 64)) | u64::from(present) << (i % 64);
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Makes the members the indices of the `items` that pass `test`.
    #[inline]
    pub(super) fn assign<E>(&mut self, items: &[E], test: impl Fn(&E) -> bool) {
        let bits =
            |items: &[E]| items.iter().rfold(0, |bits, item| bits << 1 | u64::from(test(item)));
        let (blocks, rest) = items.as_chunks::<64>();
        for (word, block) in self.0.iter_mut().zip(blocks) {
            *word = block.as_chunks::<8>().0.iter().rfold(0, |word, eight| word << 8 | bits(eight));
        }
        self.0[blocks.len()] = bits(rest);
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().filter(|word| **word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// The least member that is not below `start`.
    #[inline]
    pub(super) fn first(&self, start: usize) -> Option<usize> {
        let mut at = start / 64;
        let mut word = self.0[at] & u64::MAX << (start % 64);
        while word == 0 {
            at += 1;
            word = *self.0.get(at)?;
        }
        Some(at << 6 | word.trailing_zeros() as usize)
    }

    /// The greatest member that is below `end`.
    #[inline]
    pub(super) fn last(&self, end: usize) -> Option<usize> {
        let mut at = end / 64;
        let mut word = self.0[at] & !(u64::MAX << (end % 64));
        while word == 0 {
            at = at.checked_sub(1)?;
            word = self.0[at];
        }
        Some(at << 6 | word.ilog2() as usize)
    }

    /// Visits the members in rising order.
    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        self.0.iter().enumerate().for_each(|(at, word)| for_each_bit(at, *word, &mut visit));
    }

    /// Visits all members or about `enough` of them, going on from where `cursor` was left.
    #[inline]
    pub(super) fn sample(&self, cursor: &mut usize, enough: usize, mut visit: impl FnMut(usize)) {
        let mut visited = 0;
        for at in (*cursor..self.0.len()).chain(0..*cursor) {
            if visited >= enough {
                *cursor = at;
                return;
            }
            for_each_bit(at, self.0[at], &mut |member| {
                visited += 1;
                visit(member);
            });
        }
    }
}

#[inline]
fn for_each_bit(at: usize, mut word: u64, visit: &mut impl FnMut(usize)) {
    while word != 0 {
        visit(at << 6 | word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

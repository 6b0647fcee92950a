//! One column of text cells, stored end to end.

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// Written by Lifeboat, not by the file's author: its numbers have a decimal point whatever the file uses.
    pub computed: bool,
    text: String,
    /// Cell `i` is `text[edges[i]..edges[i + 1]]`.
    edges: Vec<u32>,
}

impl Column {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), computed: false, text: String::new(), edges: vec![0] }
    }

    pub fn of(name: &str, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut column = Self::new(name);
        cells.into_iter().for_each(|cell| column.push(cell.as_ref()));
        column
    }

    #[inline]
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.edges.push(self.text.len() as u32);
    }

    /// Adds `source[start..end]`. Copying a fixed 16 bytes and cutting back is two instructions, where a copy of
    /// unknown length is a call out of wasm.
    #[inline]
    pub(super) fn push_from(&mut self, source: &str, start: usize, end: usize) {
        let length = self.text.len() + end - start;
        match source.get(start..start + 16) {
            Some(window) if end - start <= 16 => {
                self.text.push_str(window);
                self.text.truncate(length);
            }
            _ => self.text.push_str(&source[start..end]),
        }
        self.edges.push(length as u32);
    }

    /// Reserves room for `rows` cells like those so far, growing at most `most` times.
    pub(super) fn expect_rows(&mut self, rows: usize, most: usize) {
        let times = (rows / self.rows() + 1).min(most);
        self.text.reserve((self.text.len() + self.text.len() / 8).saturating_mul(times).min(most * 1000));
        self.edges.reserve(rows.min(self.rows() * times));
    }

    pub(super) fn truncate(&mut self, rows: usize) {
        self.edges.truncate(rows + 1);
        self.text.truncate(self.edges[rows] as usize);
    }

    pub fn rows(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    #[inline]
    pub fn cell(&self, row: usize) -> &str {
        &self.text[self.edges[row] as usize..self.edges[row + 1] as usize]
    }

    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.edges.windows(2).map(|edge| &self.text[edge[0] as usize..edge[1] as usize])
    }

    /// Up to about `count` cells, spread over the whole column.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = &str> + Clone {
        (0..self.rows()).step_by(self.rows() / count | 1).map(|row| self.cell(row))
    }
}

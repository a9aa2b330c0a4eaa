//! The census of Harary's polyomino games, and Maker's win on the cube of side 4.

use crate::harness::{boundcert, time};

pub fn run() {
    let census = "models/positional/harary-census.yaml";
    time("census to 6 cells: prove and play", "under 10 s", &mut boundcert(&["check", census]));
    time("census to 6 cells: verify", "under 1 s", &mut boundcert(&["verify", census]));
    let larger = ["solve", census, "-p", "n=10"];
    time("census to 10 cells: prove", "", &mut boundcert(&larger));
    let cube = "models/positional/4x4x4.yaml";
    time("Maker's win on 4^3: prove and play", "", &mut boundcert(&["check", cube]));
    time("Maker's win on 4^3: verify", "", &mut boundcert(&["verify", cube]));
}

(* Each block of [w] by [h] tiles that fits on the board. *)
Definition blocks (w h : nat) : list N :=
  let within (low size i : nat) := (low <=? i)%nat && (i <? low + size)%nat in
  map (fun '(x0, y0) => cells_where width height (fun x y => within x0 w x && within y0 h y))
    (list_prod (seq 0 (width + 1 - w)) (seq 0 (height + 1 - h))).

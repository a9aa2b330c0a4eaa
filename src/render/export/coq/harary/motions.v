(* The allowed motions are a group. *)
Module Motions.
Import Cells.

Lemma composed how g h : allowed how g = true -> allowed how h = true ->
  exists k, allowed how k = true /\ forall c, move k c = move g (move h c).
Proof.
  intros G H. exists (Motion (xorb (swaps g) (swaps h))
    (xorb (negates_x g) (if swaps g then negates_y h else negates_x h))
    (xorb (negates_y g) (if swaps g then negates_x h else negates_y h)) (move g (shift h))).
  split.
  - destruct how; [easy|]. destruct g as [[] [] [] u]; try discriminate.
    now destruct h as [[] [] [] v].
  - assert (Signs : forall (a b : bool) x s u,
      (if xorb a b then - x else x) + ((if a then - s else s) + u) =
      (if a then - ((if b then - x else x) + s) else (if b then - x else x) + s) + u)
      by (intros [] [] x s u; cbn; ring).
    intros [x y]. destruct g as [[] gx gy [u v]], h as [[] hx hy [s t]]; cbn; f_equal; apply Signs.
Qed.

Lemma inverse g : exists h, forall c, move h (move g c) = c /\ move g (move h c) = c.
Proof.
  pose (turn := Motion (swaps g) (if swaps g then negates_y g else negates_x g)
    (if swaps g then negates_x g else negates_y g)).
  exists (turn (move (turn (0, 0)) (- fst (shift g), - snd (shift g)))).
  intros [x y]. destruct g as [[] [] [] [u v]]; cbn; split; f_equal; ring.
Qed.

Lemma contains_more how shape cells more :
  contains how shape cells -> incl cells more -> contains how shape more.
Proof. intros (g & G & I) M. exists g. eauto using incl_tran. Qed.

Lemma contains_moved how g shape cells :
  allowed how g = true -> contains how shape cells -> contains how shape (map (move g) cells).
Proof.
  intros G (h & H & I). destruct (composed how g h G H) as (k & K & E). exists k.
  split; [exact K|]. rewrite (map_ext _ _ E), <- map_map. now apply incl_map.
Qed.

(* The allowed motions with this shift. *)
Definition turns (how : copies) (to : cell) : list motion :=
  let both := [false; true] in
  filter (allowed how)
    (flat_map (fun s => flat_map (fun x => map (fun y => Motion s x y to) both) both) both).

Lemma in_turns how s x y to :
  allowed how (Motion s x y to) = true -> In (Motion s x y to) (turns how to).
Proof. intros A. apply filter_In. split; [|exact A]. destruct s, x, y; cbn; tauto. Qed.

(* The motions that take the first cell of the shape to one of the cells. *)
Definition candidates (how : copies) (shape cells : list cell) : list motion :=
  let onto turn c :=
    let (x, y) := move turn (hd c shape) in
    Motion (swaps turn) (negates_x turn) (negates_y turn) (fst c - x, snd c - y) in
  flat_map (fun turn => map (onto turn) cells) (turns how (0, 0)).

Definition has_copy (how : copies) (shape cells : list cell) : bool :=
  existsb (fun g => allowed how g && forallb (has cells) (map (move g) shape))
    (candidates how shape cells).

Lemma has_copy_spec how shape cells : has_copy how shape cells = true -> contains how shape cells.
Proof. intros (g & _ & [G I%has_all]%andb_prop)%existsb_exists. now exists g. Qed.

End Motions.

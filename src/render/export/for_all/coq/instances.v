(* For a single n, the program is finite, and its point and multipliers are checked by
   arithmetic. *)
Module Instances.
Import Ranges Family Duality.

Fixpoint checked (n : Z) (x : list Z -> Q) (loops : list Z) (c : condition) : bool :=
  match c with
  | Each low high c =>
    forallb (fun j => checked n x (j :: loops) c) (range (whole n loops low) (whole n loops high))
  | Row guard a how b =>
    (match how with Equals => Qeq_bool 0 | _ => Qle_bool 0 end)
      (value n x loops (gap guard a how b))
  end.

Lemma checked_ok n x c : forall loops, checked n x loops c = true -> meets n x loops c.
Proof.
  induction c as [low high c IH|guard a how b]; cbn [checked]; intros loops H.
  - intros j J%in_range. apply IH, (Exact.each H J).
  - apply meets_gap. destruct how; Exact.facts; cbn [related]; lra.
Qed.

(* Each of the values passes the test with the witness that stands in its place. *)
Fixpoint each {W} (test : Z -> W -> bool) (values : list Z) (witnesses : list W) : bool :=
  match values, witnesses with
  | [], _ => true
  | n :: values, w :: witnesses => test n w && each test values witnesses
  | _, [] => false
  end.

Lemma each_ok {W} {test : Z -> W -> bool} {values n} : forall {witnesses},
  each test values witnesses = true -> In n values -> exists w, test n w = true.
Proof.
  induction values as [|m values IH]; intros [|w witnesses]; try easy.
  intros [T H]%andb_prop [->|I]; eauto.
Qed.

Theorem by_points all claim values points :
  each (fun n point => forallb (checked n (entry point) []) (claim :: all)) values points = true ->
  forall n, In n values -> attained all claim n.
Proof.
  intros H n I. destruct (each_ok H I) as [point [C A]%andb_prop].
  exists (entry point). split; [|now apply checked_ok].
  apply holds_all, Forall_forall. intros c Row. apply checked_ok, (Exact.each A Row).
Qed.

Definition keys (f : form) : list (list Z) := nodup (list_eq_dec Z.eq_dec) (map fst f).

Definition proves width all claim (n : Z) (ys : list multiplier) : bool :=
  let t := remainder n all claim ys in
  let f := terms n [] t in
  linear width t && forallb (fun key => Qeq_bool (total (unit key) f) 0) (keys f)
  && Qle_bool 0 (value n origin [] t).

Theorem by_multipliers width all claim values multipliers :
  each (proves width all claim) values multipliers = true ->
  forall n, In n values -> bounded all claim n.
Proof.
  intros H n I. destruct (each_ok H I) as [ys [[L U]%andb_prop R%Qle_bool_iff]%andb_prop].
  refine (weak_duality n n _ _ ys (Z.le_refl n) _ R). intros x.
  rewrite (terms_ok _ _ x _ L), cancels; [ring | |].
  - intros key K. apply Qeq_bool_eq, (Exact.each U K).
  - intros e E. left. now apply nodup_In, in_map.
Qed.

End Instances.

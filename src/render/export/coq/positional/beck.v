(* The weights on a finite board, at any bias. Breaker always takes the heaviest free cell. *)
Module Beck.
Import Names Invariant.
Section Board.
Variable cells : list string.
Variable sets : list (list string).
Variable r : Q.

Definition sum (s : position) := Weights.sum has r (maker s) (breaker s).
Definition safe (c : Q) (s : position) := Weights.safe has r cells sets (maker s) (breaker s) c.
Notation through := (Weights.through has).
Notation distinct := (Weights.distinct has).

(* The margin needed before these moves, for the margin [c] after them. *)
Fixpoint margin (queue : list player) (c : Q) : Q :=
  match queue with
  | [] => c
  | Maker :: rest => r - 1 + r * margin rest c
  | Breaker :: rest => let m := margin rest c - 1 in if Qle_bool m 0 then 0 else m
  end.

Section Proof.
Hypothesis R : 1 <= r.
Hypothesis D : forallb distinct sets = true.

Lemma clip m : let k := if Qle_bool m 0 then 0 else m in 0 <= k /\ m <= k /\ (k == 0 \/ k == m).
Proof.
  pose proof (Exact.below 0 m) as P. destruct (Qle_bool m 0) eqn:E; cbn; Exact.facts; [lra|].
  specialize (P eq_refl). lra.
Qed.

Lemma margin_le queue c d : 0 <= c <= d -> 0 <= margin queue c <= margin queue d.
Proof.
  intros H. induction queue as [|[] rest IH]; cbn [margin]; [lra|nra|].
  pose proof (clip (margin rest c - 1)). pose proof (clip (margin rest d - 1)). cbn zeta in *. lra.
Qed.

Definition holds (queue : list player) (s : position) : Prop :=
  queue <> [] /\ (forall x, In x (maker s) -> ~ In x (breaker s)) /\
  exists c, 0 <= c /\ margin queue c <= c /\ safe c s.

Lemma holds_next p rest c s x : 0 <= c -> margin (p :: rest) c <= c -> free cells s x ->
  (forall x, In x (maker s) -> ~ In x (breaker s)) ->
  safe (margin rest c) (take p x s) -> holds (rest ++ [p]) (take p x s).
Proof.
  intros C M (_ & X) Apart S. split; [now destruct rest|]. split.
  { intros y. specialize (Apart y). destruct p; cbn; intuition congruence. }
  exists (margin rest c). split; [apply (margin_le rest c c); lra|]. split; [|exact S].
  assert (E : forall d, margin (rest ++ [p]) d = margin rest (margin [p] d)).
  { clear. intros d. induction rest as [|[] rest IH]; cbn [app]; trivial;
      cbn [margin] in *; now rewrite IH. }
  rewrite E. apply margin_le. change (margin [p] (margin rest c)) with (margin (p :: rest) c).
  split; [apply (margin_le _ c c); lra | exact M].
Qed.

Lemma holds_wins queue s : holds queue s -> wins cells sets Breaker queue s.
Proof.
  pose proof (Weights.all_distinct _ has_spec _ D) as Distinct. apply keep; clear queue s.
  - now intros s [].
  - intros queue s (_ & Apart & c & C & _ & S) _. split; [|discriminate].
    intros M. destruct M as (A & I & M).
    destruct (Weights.safe_unmade _ has_spec _ R _ _ _ _ _ C S Apart A I M).
  - intros rest s x (_ & Apart & c & C & M & S) X.
    destruct (Weights.safe_breaker _ has_spec string_dec _ R _ _ Distinct _ _ c x C X S)
      as [y [Y T]]. exists y. split; [exact Y|].
    apply holds_next with c; trivial. apply Weights.safe_less with (c + 1); [|exact T].
    pose proof (clip (margin rest c - 1)). cbn in *. lra.
  - intros [] rest s x P (_ & Apart & c & C & M & S) X; [|easy].
    apply holds_next with c; trivial.
    apply (Weights.safe_maker _ has_spec string_dec _ R _ _ Distinct); [|exact X].
    now apply Weights.safe_less with c.
Qed.

End Proof.

Definition check (queue : list player) (s : position) (c w : Q) : bool :=
  Qle_bool 1 r && forallb distinct sets && negb (Nat.eqb (length queue) 0)
  && forallb (fun x => negb (has (breaker s) x)) (maker s)
  && Qle_bool 0 c && Qle_bool (margin queue c) c && Qle_bool 0 w
  && negb (Qle_bool 1 (sum s sets + c * w))
  && if Qle_bool (sum s sets) w then true
     else forallb (fun x => Qle_bool (sum s (through x sets)) w) (open cells s).

Theorem breaker_wins queue s c w : check queue s c w = true -> wins cells sets Breaker queue s.
Proof.
  intros [H F]%andb_prop. Exact.facts. apply holds_wins; trivial. split; [now destruct queue|].
  split; [intros x; rewrite forallb_forall in *; auto using has_no|].
  exists c. repeat split; trivial. exists w. repeat split; trivial. intros x X%open_free.
  destruct (Qle_bool _ _) eqn:E; [|apply Qle_bool_imp_le, (Exact.each F X)].
  Exact.facts. eapply Qle_trans; [now apply Weights.sum_part | exact E].
Qed.

End Board.
End Beck.

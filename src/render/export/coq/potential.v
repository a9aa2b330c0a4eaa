(* Each type has a potential p and a half-temperature h. The destructor plays in the hottest
   component. No more moves remain than the sum of p, plus the greatest h if it is not his turn. *)
Module Potential.
Import Names.
Section Game.
Variable live : list string.
Variable top : string.
Variable move reply degrade : table.
Variable spill : list (nat * list string).
Variable values : list (string * (Q * Q)).

Definition p (t : string) : Q := fst (lookup values (0, 0) t).
Definition h (t : string) : Q := snd (lookup values (0, 0) t).
Fixpoint sum (s : position) : Q := match s with [] => 0 | t :: s => p t + sum s end.

Definition all (rule : table) (test : string -> string -> bool) : bool :=
  forallb (fun '(t, us) => forallb (test t) us) rule.

Lemma all_ok {rule test t u} : all rule test = true -> becomes rule t u -> test t u = true.
Proof. intros H (us & I%(Exact.each H) & U). apply (Exact.each I U). Qed.

Definition check : bool :=
  forallb (fun '(t, (a, b)) => Qle_bool 0 a && Qle_bool 0 b && (has live t || Qle_bool b 0)) values
  && forallb (fun t => match lookup reply [] t with [] => false | _ => true end) live
  && all reply (fun t u => Qle_bool (1 + h t) (p t - p u) && Qle_bool (1 + h u) (p t - p u))
  && all move (fun t u => Qle_bool (1 - h t) (p t - p u) && Qle_bool (p u) (p t))
  && all degrade (fun t u => Qle_bool (p u) (p t) && Qle_bool (p u + h u) (p t + h t))
  && forallb (fun '(j, us) =>
       negb (Nat.eqb j 0) && Qle_bool (1 - h top) (sum (repeat top j) - sum us)) spill.

Lemma sum_app s t : sum (s ++ t) == sum s + sum t.
Proof. induction s as [|a s IH]; cbn; rewrite ?IH; ring. Qed.

Lemma sum_permuted {s t} : Permutation s t -> sum s == sum t.
Proof. induction 1; cbn; lra. Qed.

Lemma sum_repeat t k : sum (repeat t k) == p t * inject_Z (Z.of_nat k).
Proof.
  induction k as [|k IH]; cbn [sum repeat]; [change (0 == p t * 0); ring|].
  rewrite IH, Exact.successor. ring.
Qed.

Definition enough (who : player) (s : position) (n : Q) : Prop :=
  sum s <= n /\ (who = Constructor -> forall t, In t s -> sum s + h t <= n).

Section Proof.
Hypothesis Checked : check = true.

Ltac rows := destruct (andb_prop _ _ Checked) as
  [[[[[Signs Replies]%andb_prop Reply]%andb_prop Move]%andb_prop Degrade]%andb_prop Spill].

Lemma signs t : 0 <= p t /\ 0 <= h t /\ (In t live \/ h t <= 0).
Proof.
  rows. unfold p, h. destruct (lookup_cases values (0, 0) t) as [->|I%(Exact.each Signs)].
  - cbn. repeat split; try right; lra.
  - destruct (lookup values _ t). apply andb_prop in I as [I [L%has_yes|L]%orb_prop];
      Exact.facts; auto.
Qed.

Lemma sum_sign s : 0 <= sum s.
Proof. induction s as [|t s IH]; cbn; [|pose proof (signs t) as [? _]]; lra. Qed.

Lemma degraded_enough who s s' n : degraded degrade s s' -> enough who s n -> enough who s' n.
Proof.
  rows. induction 1 as [s s' H| |]; auto.
  assert (K : sum s' <= sum s /\
    forall u, In u s' -> exists t, In t s /\ sum s' + h u <= sum s + h t).
  { induction H as [|t u s s' H _ [L IH]]; cbn; [split; [lra|easy]|].
    assert (p u <= p t /\ p u + h u <= p t + h t).
    { destruct H as [->|H%(all_ok Degrade)]; Exact.facts; lra. }
    split; [lra|]. intros v [<-|(w & W & K)%IH]; [exists t | exists w]; split; auto; lra. }
  destruct K as [L K]. intros [N T]. split; [lra|]. intros C u (t & I%(T C) & U)%K. lra.
Qed.

Lemma moved_sum s s' : moved move s s' ->
  sum s' <= sum s /\ exists t, In t s /\ sum s' <= sum s + h t - 1.
Proof.
  rows. intros (t & u & rest & P & M%(all_ok Move) & ->). Exact.facts.
  pose proof (sum_permuted P) as E. cbn in *. split; [lra|]. exists t.
  split; [rewrite P; now left | lra].
Qed.

Lemma spilled_sum s s' : spilled top spill s s' -> In top s /\ sum s' <= sum s + h top - 1.
Proof.
  rows. intros (j & us & rest & [J I]%(Exact.each Spill)%andb_prop & P & ->). Exact.facts.
  rewrite (sum_permuted P), !sum_app. split; [|lra]. rewrite P. destruct j; [easy | now left].
Qed.

Lemma hottest s : over live s \/
  exists t rest, Permutation s (t :: rest) /\ In t live /\ forall u, In u rest -> h u <= h t.
Proof.
  destruct (find (has live) s) as [a|] eqn:F.
  - right. apply find_some, filter_In in F.
    destruct (greatest h _ _ F) as (t & [I L%has_yes]%filter_In & G).
    apply in_split in I as (before & after & E). exists t, (before ++ after).
    assert (P : Permutation s (t :: before ++ after))
      by (rewrite E; symmetry; apply Permutation_middle).
    repeat split; trivial. intros u U.
    destruct (signs u) as (_ & _ & [K|K]), (signs t) as (_ & T & _); [|lra].
    apply G, filter_In. split; [rewrite P; now right | now destruct (has_spec live u)].
  - left. intros t I%(find_none _ _ F). now destruct (has_spec live t).
Qed.

Lemma enough_ends who s n : enough who s n -> ends_within live top move reply degrade spill who s n.
Proof.
  rows. destruct (Exact.archimedes n) as [k K]. revert who s n K.
  induction k as [|k IH]; intros who s n K [N T]; pose proof (sum_sign s).
  { change (n < 0) in K. lra. }
  rewrite Exact.successor in K.
  destruct (hottest s) as [O|(t & rest & P & L & Hot)]; [apply ended; [exact O | lra]|].
  assert (exists u, becomes reply t u) as [u U].
  { apply (Exact.each Replies) in L.
    destruct (lookup_cases reply [] t) as [E|I]; [now rewrite E in L|].
    destruct (lookup reply [] t) as [|u us]; [easy|]. exists u, (u :: us). auto using in_eq. }
  pose proof (sum_permuted P) as E. cbn in E. destruct (signs t) as (_ & Ht & _).
  assert (1 <= n).
  { apply (all_ok Reply) in U. Exact.facts. pose proof (sum_sign (u :: rest)). cbn in *. lra. }
  destruct who.
  - apply constructor_moves; trivial. intros s' s'' M D. apply IH; [lra|].
    apply (degraded_enough _ _ _ _ D). split; [|easy]. specialize (T eq_refl).
    destruct M as [(_ & v & V%T & M)%moved_sum|[[V%T M]%spilled_sum|
      (b & [V%T M]%spilled_sum & [M' _]%moved_sum)]]; lra.
  - apply destructor_moves with t rest; eauto. intros v s' V%(all_ok Reply) D. apply IH; [lra|].
    apply (degraded_enough _ _ _ _ D). Exact.facts. split; cbn; [lra|]. intros _ w [<-|W%Hot]; lra.
Qed.

End Proof.

Fixpoint worth (part : string * Q * Q -> Q) (counts : list (string * Q * Q)) : Q :=
  match counts with [] => 0 | c :: counts => p (fst (fst c)) * part c + worth part counts end.

Definition bounds (counts : list (string * Q * Q)) (who : player) (a b : Q) : bool :=
  let spare := b - worth snd counts in
  check && Qle_bool (worth (fun c => snd (fst c)) counts) a && Qle_bool 0 spare
  && forallb (fun '(t, a, b) => Qle_bool 0 a && Qle_bool 0 b
       && match who with Constructor => Qle_bool (h t) spare | Destructor => true end) counts.

Theorem ends counts who a b M n : 0 <= M -> n == a * M + b -> bounds counts who a b = true ->
  ends_within live top move reply degrade spill who (start counts M) n.
Proof.
  unfold bounds. remember (b - worth snd counts) as spare eqn:Spare.
  intros P N [[[C A]%andb_prop B]%andb_prop H]%andb_prop. Exact.facts.
  assert (E : sum (start counts M) <= worth (fun c => snd (fst c)) counts * M + worth snd counts).
  { clear A Spare.
    induction counts as [|[[t x] y] l IH]; cbn [start flat_map worth sum fst snd]; [lra|].
    apply andb_prop in H as [H L%IH]. Exact.facts. fold (start l M).
    assert (Z : 0 <= x * M + y) by nra. apply Qfloor_resp_le in Z.
    rewrite sum_app, sum_repeat, Z2Nat.id by exact Z.
    pose proof (Qfloor_le (x * M + y)). destruct (signs C t) as [T _]. nra. }
  subst spare. apply (enough_ends C). split; [nra|].
  intros -> t ([[u x] y] & I%(Exact.each H) & ->%repeat_spec)%in_flat_map.
  apply andb_prop in I as [_ I%Qle_bool_imp_le]. nra.
Qed.

End Game.
End Potential.

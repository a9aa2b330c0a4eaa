(* The zone rule, on any board. A claim (need, zone) says that Maker, to move, wins if he owns all
   of the need and Breaker nothing of the zone. *)
Module Zone.

(* An earlier node, counted from 0, as it stands or under a symmetry. *)
Inductive link := Plain (node : N) | Image (node symmetry : N).
Inductive node {cell : Type} := Won (set : list cell) | Take (x : cell) (links : list link).

Section Board.
Context {cell : Type}.
Variable on_board : cell -> Prop.
Variable winning : list cell -> Prop.

Definition claim := (list cell * list cell)%type.

Definition covers (need zone : list cell) (cs : list claim) : Prop :=
  cs <> [] /\ (forall c, In c cs -> incl (fst c) need /\ incl (snd c) zone) /\
  forall y, ~ In y need -> exists c, In c cs /\ ~ In y (snd c).

Inductive good : claim -> Prop :=
| won A need zone : winning A -> incl A need -> incl A zone -> good (need, zone)
| moved x cs need zone : on_board x -> In x zone -> (forall c, In c cs -> good c) ->
    covers (x :: need) zone cs -> good (need, zone).

(* Symmetries. *)
Definition image (g : cell -> cell) (c : claim) : claim := (map g (fst c), map g (snd c)).
Definition keeps (g : cell -> cell) : Prop := forall c, good c -> good (image g c).

Lemma bijection_keeps g h : (forall x, h (g x) = x /\ g (h x) = x) ->
  (forall x, on_board x -> on_board (g x)) ->
  (forall A, winning A -> exists B, winning B /\ incl B (map g A)) -> keeps g.
Proof.
  intros Inverse C S c. induction 1 as [A need zone I N Z|x cs need zone X Z _ IH (E & I & Y)].
  - apply S in I as (B & I & K). apply (won B); eauto using incl_tran, incl_map.
  - apply (moved (g x) (map (image g) cs)); [now apply C | now apply in_map|..].
    + intros d (c & <- & K)%in_map_iff. auto.
    + change (covers (map g (x :: need)) (map g zone) (map (image g) cs)).
      split; [now destruct cs|]. split.
      * intros d (c & <- & []%I)%in_map_iff. split; now apply incl_map.
      * intros y F. destruct (Y (h y)) as (c & K & Miss).
        { intros N%(in_map g). now rewrite (proj2 (Inverse y)) in N. }
        exists (image g c). split; [now apply in_map|].
        intros (z & <- & N)%in_map_iff. now rewrite (proj1 (Inverse z)) in Miss.
Qed.

(* Working out the claims. *)
Variable has : list cell -> cell -> bool.
Hypothesis has_spec : forall l x, reflect (In x l) (has l x).

Definition union (ls : list (list cell)) : list cell :=
  fold_right (fun l u => filter (fun x => negb (has u x)) l ++ u) [] ls.

Lemma in_union ls l : In l ls -> incl l (union ls).
Proof.
  induction ls as [|k ls IH]; [easy|]. intros I x X.
  change (In x (filter (fun x => negb (has (union ls) x)) k ++ union ls)).
  rewrite in_app_iff, filter_In. destruct I as [->|I]; [|right; now apply IH].
  destruct (has_spec (union ls) x); [now right | now left].
Qed.

Definition join (c : claim) (cs : list claim) : claim :=
  let shared := filter (fun x => forallb (fun d : claim => has (snd d) x) cs) (snd c) in
  (union (shared :: map fst (c :: cs)), union (map snd (c :: cs))).

Lemma join_covers c cs need zone :
  incl (fst (join c cs)) need -> incl (snd (join c cs)) zone -> covers need zone (c :: cs).
Proof.
  unfold join. cbn [fst snd]. intros N Z. split; [easy|]. split.
  - intros d D. split; (eapply incl_tran; [apply in_union|eassumption]); [right|]; now apply in_map.
  - intros y Y. destruct (has_spec (snd c) y); [|exists c; auto using in_eq].
    destruct (find (fun d : claim => negb (has (snd d) y)) cs) as [d|] eqn:F.
    + apply find_some in F as [D M]. exists d. split; [now right|].
      now destruct (has_spec (snd d) y).
    + destruct Y. apply N. eapply in_union; [apply in_eq|]. apply filter_In. split; [easy|].
      apply forallb_forall. intros d D%(find_none _ _ F). now apply negb_false_iff.
Qed.

Variable is_cell : cell -> bool.
Variable is_won : list cell -> bool.
Variable symmetries : list (cell -> cell).

Definition follow (known : list claim) : list link -> list claim :=
  flat_map (fun l => match l with
    | Plain n => match nth_error known (N.to_nat n) with Some c => [c] | None => [] end
    | Image n k =>
      match nth_error known (N.to_nat n), nth_error symmetries (N.to_nat k) with
      | Some c, Some g => [image g c]
      | _, _ => []
      end
    end).

Definition next (known : list claim) (n : node) : list claim :=
  match n with
  | Won A => if is_won A then known ++ [(A, A)] else []
  | Take x links =>
    match is_cell x, follow known links with
    | true, c :: cs =>
      let j := join c cs in
      known ++ [(filter (fun y => negb (has [x] y)) (fst j), union [[x]; snd j])]
    | _, _ => []
    end
  end.

Definition claims (nodes : list node) (roots : list link) : list claim :=
  follow (fold_left next nodes []) roots.

Hypothesis Cell : forall x, is_cell x = true -> on_board x.
Hypothesis Sets : forall A, is_won A = true -> exists B, winning B /\ incl B A.
Hypothesis Keeps : forall g, In g symmetries -> keeps g.

Lemma follow_good known links : Forall good known -> forall c, In c (follow known links) -> good c.
Proof.
  rewrite Forall_forall. intros G c ([n|n k] & _ & I)%in_flat_map;
    destruct (nth_error known _) as [d|] eqn:D; try easy; apply nth_error_In, G in D.
  - now destruct I as [<-|[]].
  - destruct (nth_error _ _) as [g|] eqn:K; [|easy]. destruct I as [<-|[]].
    apply nth_error_In, Keeps in K. auto.
Qed.

Theorem claims_good nodes roots : forall c, In c (claims nodes roots) -> good c.
Proof.
  apply follow_good. generalize (Forall_nil good). generalize (@nil claim).
  induction nodes as [|[A|x links] nodes IH]; intros known G; [exact G|..]; apply IH; cbn [next].
  - destruct (is_won A) eqn:E; [|easy]. apply Sets in E as (B & I & K).
    apply Forall_app. eauto using won.
  - pose proof (follow_good known links G) as F.
    destruct (is_cell x) eqn:X, (follow known links) as [|c cs]; try easy.
    apply Forall_app. split; [exact G|]. constructor; [|easy].
    apply (moved x (c :: cs)); auto; [apply (in_union _ [x]); apply in_eq|].
    apply join_covers; [|apply in_union, in_cons, in_eq]. intros y Y.
    destruct (has_spec [x] y) as [[<-|[]]|N]; [now left|right].
    apply filter_In. split; [exact Y|]. now destruct (has_spec [x] y).
Qed.

End Board.
End Zone.
Import Zone (link(..), node(..)).

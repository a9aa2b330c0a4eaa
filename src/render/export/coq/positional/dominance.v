(* One position stands for another, if a renaming of the cells makes it no better for the winner.
   This covers symmetries, and cells that are in no set which Maker can still complete. *)
Module Dominance.
Import Names Invariant.
Section Board.
Variable cells : list string.
Variable sets : list (list string).
Notation free := (free cells).
Notation wins := (wins cells sets).

(* Maker can still complete [A]. *)
Definition live (s : position) (A : list string) : Prop :=
  In A sets /\ forall x, In x A -> ~ In x (maker s) -> free s x.

Lemma made_stays p x s : made sets s -> made sets (take p x s).
Proof. intros (A & S & M). exists A. destruct p; cbn; auto using incl_tl. Qed.

Lemma live_before p x s A : free s x -> live (take p x s) A -> live s A.
Proof.
  intros X [S L]. split; [exact S|]. intros y Y M. destruct (string_dec x y) as [<-|]; [exact X|].
  apply (free_take cells p x), L; [exact Y|]. destruct p; cbn; tauto.
Qed.

Lemma full_live s A : (forall x, ~ free s x) -> live s A -> made sets s.
Proof.
  intros F [S L]. exists A. split; [exact S|]. intros x X.
  destruct (has_spec (maker s) x); [easy|]. now destruct (F x); apply L.
Qed.

Lemma made_live s : made sets s -> exists A, live s A /\ incl A (maker s).
Proof. intros (A & S & M). exists A. split; [split|]; trivial. now intros x X%M. Qed.

Lemma maker_has_a_set queue s : wins Maker queue s -> exists A, live s A.
Proof.
  induction 1 as [queue s _ M|rest s x X _ [A L]|p rest s _ [x X] _ IH].
  - destruct (made_live s) as (A & L & _); [now apply M|eauto].
  - eauto using live_before.
  - destruct (IH x X) as [A L]. eauto using live_before.
Qed.

Lemma breaker_has_not_lost queue s : wins Breaker queue s -> ~ made sets s.
Proof.
  induction 1 as [queue s _ M|rest s x X _ IH|p rest s _ [x X] _ IH];
    [now rewrite M | auto using made_stays | specialize (IH x X); auto using made_stays].
Qed.

Theorem made_wins queue s : queue <> [] -> made sets s -> wins Maker queue s.
Proof.
  assert (Longer : forall (rest : list player) p, rest ++ [p] <> []) by now intros [].
  intros Q M. apply (keep cells sets Maker (fun queue s => queue <> [] /\ made sets s));
    [easy | easy | intros rest t x [_ T] X; exists x | intros p rest t x _ [_ T] _ | easy];
    auto using made_stays.
Qed.

Section Renaming.
Variables h back : string -> string.
Hypothesis Back : forall y, In y cells -> back (h y) = y.

(* Maker is at least as well off in [s] as in [t]: for each set that he can complete in [t], he
   can complete one in [s] that lacks no more. *)
Definition better (s t : position) : Prop :=
  forall A, live t A -> exists B, live s B /\
    forall y, In y B -> ~ In y (maker s) -> In (h y) A /\ ~ In (h y) (maker t).

Lemma better_made s t : better s t -> made sets t -> made sets s.
Proof.
  intros Better (A & (B & [S _] & K)%Better & M)%made_live. exists B. split; [exact S|].
  intros y Y. destruct (has_spec (maker s) y) as [|N]; [easy|]. now destruct (K y Y N) as [?%M].
Qed.

Lemma free_or s x y : free s y -> exists z, free s z /\ (free s x -> z = x).
Proof.
  destruct (has_spec (open cells s) x) as [X|X]; rewrite open_free in X; [exists x|exists y]; easy.
Qed.

Lemma maker_follows s t x any : better s t -> free t x -> free s any ->
  exists y, free s y /\ better (take Maker y s) (take Maker x t).
Proof.
  intros Better X (y & Y & Same)%(free_or s (back x)). exists y. split; [exact Y|].
  intros A (B & [S L] & K)%live_before%Better; [|exact X]. exists B. split; [split; [exact S|]|];
    intros z Z [N M]%not_in_cons; specialize (L z Z M).
  - apply free_take. auto.
  - destruct (K z Z M) as [I O]. split; [exact I|]. intros [->|]; [|easy].
    rewrite Back in Same by apply L. now destruct N; rewrite Same.
Qed.

Lemma breaker_follows s t y any : better s t -> free s y -> free t any ->
  exists x, free t x /\ better (take Breaker y s) (take Breaker x t).
Proof.
  intros Better Y (x & X & Same)%(free_or t (h y)). exists x. split; [exact X|]. intros A Live.
  destruct (Better A (live_before _ _ _ _ X Live)) as (B & [S L] & K). exists B.
  split; [split; [exact S|]|exact K]. intros z Z M. apply free_take. split; [now apply L|].
  intros <-. destruct (K y Z M) as [I O]. apply (proj2 Live _ I), free_take in O as [F N]. auto.
Qed.

Lemma turn_of who p rest s : wins who (p :: rest) s ->
  (forall x, ~ free s x) /\ (made sets s <-> who = Maker) \/
  (exists x, free s x /\ (p = who -> wins who (rest ++ [p]) (take p x s))) /\
  (p <> who -> forall x, free s x -> wins who (rest ++ [p]) (take p x s)).
Proof.
  inversion 1 as [| |? ? ? ? [x X]]; subst; [now left|right..]; (split; [exists x|]); easy.
Qed.

Theorem maker_wins queue s t :
  queue <> [] -> better s t -> wins Maker queue t -> wins Maker queue s.
Proof.
  assert (Longer : forall (rest : list player) p, rest ++ [p] <> []) by now intros [].
  intros Q Better W. apply (keep cells sets Maker (fun queue s =>
    queue <> [] /\ (made sets s \/ exists t, better s t /\ wins Maker queue t))); [easy|..|eauto];
    clear queue s t Q Better W.
  - intros queue s [_ [M|(t & Better & [A (B & L & _)%Better]%maker_has_a_set)]] F;
      split; eauto using full_live.
  - intros rest s any [_ [M|(t & Better & [[_ M]|[(x & X & W) _]]%turn_of)]] Any.
    + exists any. auto using made_stays.
    + exists any. pose proof (better_made s t Better (proj2 M eq_refl)). auto using made_stays.
    + destruct (maker_follows s t x any) as (y & Y & B); eauto 8.
  - intros [] rest s y P [_ [M|(t & Better & [[_ M]|[(any & Any & _) W]]%turn_of)]] Y; try easy.
    + auto using made_stays.
    + pose proof (better_made s t Better (proj2 M eq_refl)). auto using made_stays.
    + destruct (breaker_follows s t y any) as (x & X & B); eauto 8.
Qed.

Theorem breaker_wins queue s t :
  queue <> [] -> better s t -> wins Breaker queue s -> wins Breaker queue t.
Proof.
  assert (Longer : forall (rest : list player) p, rest ++ [p] <> []) by now intros [].
  pose (dead t := forall A, ~ live t A).
  assert (Stays : forall p x t, free t x -> dead t -> dead (take p x t)).
  { intros p x u X D A L. eapply D, live_before; eassumption. }
  assert (Over : forall s t, better s t -> (forall x, ~ free s x) ->
    (made sets s <-> Breaker = Maker) -> dead t).
  { intros u v Better F M A (B & L%(full_live _ _ F)%M & _)%Better. easy. }
  intros Q Better W. apply (keep cells sets Breaker (fun queue t =>
    queue <> [] /\ (dead t \/ exists s, better s t /\ wins Breaker queue s))); [easy|..|eauto];
    clear queue s t Q Better W.
  - intros queue t [_ [D|(s & Better & W%breaker_has_not_lost)]] _; (split; [|easy]).
    + intros (A & []%D & _)%made_live.
    + now intros M%(better_made s).
  - intros rest t any [_ [D|(s & Better & [[F M]|[(y & Y & W) _]]%turn_of)]] Any.
    1, 2: exists any; eauto 6.
    destruct (breaker_follows s t y any) as (x & X & B); eauto 8.
  - intros [] rest t x P [_ [D|(s & Better & [[F M]|[(any & Any & _) W]]%turn_of)]] X; try easy.
    1, 2: eauto 6.
    destruct (maker_follows s t x any) as (y & Y & B); eauto 8.
Qed.

(* What Maker lacks of each set that he can still complete. *)
Definition lacks (s : position) : list (list string) :=
  let open := open cells s in
  filter (forallb (has open)) (map (filter (fun x => negb (has (maker s) x))) sets).

Lemma in_lacks s L : In L (lacks s) <->
  exists A, live s A /\ L = filter (fun x => negb (has (maker s) x)) A.
Proof.
  assert (Live : forall A, live s A <-> In A sets /\
    forallb (has (open cells s)) (filter (fun x => negb (has (maker s) x)) A) = true).
  { intros A. unfold live. rewrite forallb_forall. apply and_iff_compat_l.
    split; intros H x; specialize (H x); rewrite filter_In, <- open_free in *;
      destruct (has_spec (maker s) x), (has_spec (open cells s) x); intuition easy. }
  unfold lacks. rewrite filter_In, in_map_iff. setoid_rewrite Live.
  split; [intros [(A & <- & S) F] | intros (A & [S F] & ->)]; eauto.
Qed.

Definition is_better (s t : position) : bool :=
  let images := map (map h) (lacks s) in
  forallb (fun A => Strategy.some (forallb (has A)) images) (lacks t).

Lemma is_better_spec s t : is_better s t = true -> better s t.
Proof.
  intros H A Live. pose proof (proj2 (in_lacks t _) (ex_intro _ A (conj Live eq_refl))) as I.
  apply (Exact.each H), Strategy.some_spec in I as (image & I & K%has_all).
  apply in_map_iff in I as (L & <- & (B & Lb & ->)%in_lacks). exists B. split; [exact Lb|].
  intros y Y M. lapply (K (h y)).
  - intros [I N%has_no]%filter_In. easy.
  - apply in_map, filter_In. now destruct (has_spec (maker s) y).
Qed.

End Renaming.
End Board.
End Dominance.

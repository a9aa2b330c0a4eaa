(* The zone rule on the plane. *)
Module Winner.
Import Cells Claiming Motions Zone.

Record strategy :=
  Strategy {
    shape : list cell; motions : list motion; nodes : list (@node cell); roots : list link
  }.

Lemma good_builds how shape c : good (fun _ => True) (contains how shape) c ->
  forall maker breaker, incl (fst c) maker -> (forall x, In x (snd c) -> ~ In x breaker) ->
  builds (contains how shape) maker breaker.
Proof.
  induction 1 as [A need zone W N _|x cs need zone _ X _ IH (_ & Parts & Missed)];
    cbn [fst snd]; intros maker breaker M B.
  - apply Built. eauto using contains_more.
  - destruct (free_or maker breaker x) as (taken & T & Same). apply (Claim _ _ _ taken T).
    assert (Owned : incl (x :: need) (taken :: maker)).
    { apply incl_cons; [|now apply incl_tl].
      destruct (has_spec maker x); [now right|left]. apply Same. split; auto. }
    intros y [Y _]. destruct (Missed y) as (c & C & Miss); [auto|]. destruct (Parts c C) as [N Z].
    apply (IH c C); [eauto using incl_tran|]. intros z I [<-|K]; [easy|]. now apply Z, B in I.
Qed.

Definition check (how : copies) (s : strategy) : bool :=
  forallb (allowed how) (motions s) &&
  match claims has (fun _ => true) (has_copy how (shape s)) (map move (motions s))
    (nodes s) (roots s) with
  | ([], _) :: _ => true
  | _ => false
  end.

Theorem by_zones how s : check how s = true -> winner how (shape s).
Proof.
  intros [Allowed H]%andb_prop. set (opening := claims _ _ _ _ _ _) in H.
  assert (Good : forall c, In c opening -> good (fun _ => True) (contains how (shape s)) c).
  { apply (claims_good _ _ _ has_spec); [easy| |].
    - intros A W%has_copy_spec. eauto using incl_refl.
    - intros f (g & <- & G%(Exact.each Allowed))%in_map_iff. destruct (inverse g) as [h Inverse].
      apply (bijection_keeps _ _ _ _ Inverse); [easy|]. eauto using contains_moved, incl_refl. }
  destruct opening as [|[[|] zone] others]; try easy.
  now apply (good_builds _ _ _ (Good _ (in_eq _ _))).
Qed.

Theorem each how all : forallb (check how) all = true -> Forall (winner how) (map shape all).
Proof. intros H. apply Forall_map, Forall_forall. intros s S. apply by_zones, (Exact.each H S). Qed.

End Winner.

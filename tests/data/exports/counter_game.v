(* The definition is not vacuous: a game that is over lasts no longer, and the constructor's move
   that ends it counts once. *)
Theorem no_longer cs ts ps ms p s n : over ts s -> lasts cs ts ps ms p s n -> n <= 0.
Proof. intros O H. now destruct H. Qed.

Theorem one_move n : lasts [0%nat] [0%nat] [[1]] [[1]] Constructor (amounts [1]) n -> n <= 1.
Proof.
  inversion 1 as [|s k m _ F L|]; [lra|]. injection F as <-. apply no_longer in L; [lra|].
  now intros c [<-|[]].
Qed.

Theorem not_both how shape : winner how shape -> ~ loser how shape.
Proof.
  unfold winner, loser. generalize (@nil cell) at 1 3. generalize (@nil cell). intros breaker maker.
  induction 1 as [maker breaker Owns|maker breaker x X _ IH]; intros [Safe Answers]; [easy|].
  destruct (Answers x X) as (y & Y & Blocks). exact (IH y Y Blocks).
Qed.
Print Assumptions not_both.

Theorem a_tromino_is_a_polyomino : polyomino [(1, 1); (1, 0); (0, 0)].
Proof.
  apply one_more with (1, 0); [apply one_more with (0, 0); [apply one_cell|..]|..];
    cbn; intuition easy.
Qed.
Print Assumptions a_tromino_is_a_polyomino.

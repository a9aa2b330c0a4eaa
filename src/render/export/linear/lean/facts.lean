/- A claim follows from the rows if they and its negation are refuted. -/
namespace Facts
open Linear

/-- Entries under numbers, found by their last binary digits. -/
inductive Table (α : Type) | leaf (entries : List (Nat × α)) | node (even odd : Table α)

def Table.blank {α} : Nat → Table α
  | 0 => leaf []
  | depth + 1 => node (blank depth) (blank depth)

def Table.get {α} : Table α → (digits key : Nat) → Option α
  | leaf entries, _, key => entries.findSome? fun e => bif e.1.beq key then some e.2 else none
  | node l r, d, key => bif (d % 2).beq 0 then l.get (d / 2) key else r.get (d / 2) key

def Table.set {α} (key : Nat) (v : α) : Table α → (digits : Nat) → Table α
  | leaf entries, _ => leaf ((key, v) :: entries)
  | node l r, d => bif (d % 2).beq 0 then node (l.set key v (d / 2)) r
    else node l (r.set key v (d / 2))

def Table.All {α} (p : Nat → α → Prop) (t : Table α) := ∀ d k v, t.get d k = some v → p k v

theorem Table.all_blank {α} (p : Nat → α → Prop) n : (blank n).All p := by
  induction n <;> intro d k v <;> grind [blank, get, All]

theorem Table.all_set {α} {p : Nat → α → Prop} {t : Table α} {key v} (h : t.All p) (e : p key v) d :
    (t.set key v d).All p := by
  suffices ∀ d' k w, (t.set key v d).get d' k = some w → k = key ∧ w = v ∨ t.get d' k = some w by
    grind [All]
  clear h
  induction t generalizing d with
  | leaf => simp only [set, get, List.findSome?_cons]; grind [Nat.beq_eq]
  | node => simp only [set]; cases (d % 2).beq 0 <;> grind [get]

/-- What is known in a case: rows, numbered from 1 as they became known; which variables are
integers; the best bounds on each variable; and whether some of those have crossed. -/
structure Known where
  next : Nat
  numbered : Table Row
  wholes : Table Unit
  lower : Table Rat
  upper : Table Rat
  crossed : Bool

def Known.fact (known : Known) (k : Nat) : Row := (known.numbered.get k k).getD Always
def Known.isWhole (known : Known) (i : Nat) : Bool := (known.wholes.get i i).isSome
def Known.limit (known : Known) (lower : Bool) (i : Nat) : Option Rat :=
  bif lower then known.lower.get i i else known.upper.get i i

/-- The number v keeps the lower or upper bound e. -/
def keeps (lower : Bool) (e v : Rat) : Bool := bif lower then e ≤ v else v ≤ e

structure TrueAt (x : Nat → Rat) (known : Known) : Prop where
  numbered : known.numbered.All fun _ r => meets x r
  wholes : known.wholes.All fun i _ => integer (x i)
  lower : known.lower.All fun i e => e ≤ x i
  upper : known.upper.All fun i e => x i ≤ e
  crossed : known.crossed = false

theorem TrueAt.fact {x known} (h : TrueAt x known) k : meets x (known.fact k) := by
  unfold Known.fact
  cases e : known.numbered.get k k
  · trivial
  · exact h.numbered _ _ _ e

theorem TrueAt.whole {x known i} (h : TrueAt x known) (e : known.isWhole i) : integer (x i) :=
  have ⟨_, e⟩ := Option.isSome_iff_exists.mp e
  h.wholes _ _ _ e

theorem TrueAt.limit {x known lower i v} (h : TrueAt x known) (e : known.limit lower i = some v) :
    keeps lower v (x i) := by
  cases lower
  · exact decide_eq_true (h.upper _ _ _ e)
  · exact decide_eq_true (h.lower _ _ _ e)

def narrow (isLower : Bool) (i : Nat) (e : Rat) : Known → Known
  | known@⟨k, rows, wholes, lower, upper, crossed⟩ =>
    bif (known.limit isLower i).any (keeps isLower e) then known else
    let crossed := (known.limit (!isLower) i).any (!keeps isLower e ·) || crossed
    bif isLower then ⟨k, rows, wholes, lower.set i e i, upper, crossed⟩
    else ⟨k, rows, wholes, lower, upper.set i e i, crossed⟩

theorem narrow_ok {x known lower i e} (h : TrueAt x known) (k : keeps lower e (x i)) :
    TrueAt x (narrow lower i e known) := by
  have c : ((known.limit (!lower) i).any (!keeps lower e ·) || known.crossed) = false := by
    rw [h.crossed]
    cases o : known.limit (!lower) i
    · rfl
    · have := h.limit o
      cases lower <;> simp [keeps] at this k ⊢ <;> grind
  cases known
  simp only [narrow]
  cases Option.any (keeps lower e) _
  · cases lower
    · exact { h with upper := Table.all_set h.upper (of_decide_eq_true k) _, crossed := c }
    · exact { h with lower := Table.all_set h.lower (of_decide_eq_true k) _, crossed := c }
  · exact h

/-- A bound on a form with one variable is a bound on that variable. -/
def bounded (lower : Bool) (c : Number) (known : Known) : Form → Known
  | [T a i] =>
    if 0 < number a then narrow lower i (number c / number a) known
    else if number a < 0 then narrow (!lower) i (number c / number a) known
    else known
  | _ => known

theorem divided {a c v : Rat} {lower} (k : keeps lower c (a * v)) :
    (0 < a → keeps lower (c / a) v) ∧ (a < 0 → keeps (!lower) (c / a) v) := by
  have e : a ≠ 0 → c / a * a = c := Rat.div_mul_cancel
  generalize c / a = q at e
  have := @Rat.mul_pos a (q - v)
  have := @Rat.mul_pos a (v - q)
  have := @Rat.mul_pos (-a) (q - v)
  have := @Rat.mul_pos (-a) (v - q)
  cases lower <;> simp [keeps] at k ⊢ <;> grind

theorem bounded_ok {vs known lower f c} (h : TrueAt (point vs) known)
    (k : keeps lower (number c) (written (point vs) f)) :
    TrueAt (point vs) (bounded lower c known f) := by
  fun_cases bounded lower c known f <;> try exact h
  all_goals simp only [written, continued, product_eq] at k
  · exact narrow_ok h ((divided k).1 ‹_›)
  · exact narrow_ok h ((divided k).2 ‹_›)

def noted (r : Row) : Known → Known
  | ⟨k, rows, wholes, lower, upper, crossed⟩ =>
    ⟨k + 1, rows.set k r k, wholes, lower, upper, crossed⟩

theorem noted_ok {x known r} (h : TrueAt x known) (m : meets x r) : TrueAt x (noted r known) :=
  { h with numbered := Table.all_set h.numbered m _ }

/-- Each part of a `Conj` gets a number of its own. -/
def assume (known : Known) : Row → Known
  | Conj a b => assume (assume known a) b
  | Always => known
  | Whole i => { known with wholes := known.wholes.set i () i }
  | AtLeast f c => noted (AtLeast f c) (bounded true c known f)
  | AtMost f c => noted (AtMost f c) (bounded false c known f)
  | Equals f c => noted (Equals f c) (bounded true c (bounded false c known f) f)
  | r => noted r known

theorem assume_ok {vs known r} (h : TrueAt (point vs) known) (m : meets (point vs) r) :
    TrueAt (point vs) (assume known r) := by
  induction r generalizing known with
  | Conj a b iha ihb => exact ihb (iha h m.1) m.2
  | Always => exact h
  | Whole => exact { h with wholes := Table.all_set h.wholes m _ }
  | AtLeast | AtMost => exact noted_ok (bounded_ok h (decide_eq_true m)) m
  | Equals =>
    refine noted_ok (bounded_ok (bounded_ok h ?_) ?_) m <;> simp [keeps] <;> grind [meets]
  | _ => exact noted_ok h m

/-- At first it is only known that index 0 stands for the number 1. -/
def nothing : Known :=
  narrow true 0 1 (narrow false 0 1 ⟨1, .blank 8, .blank 5, .blank 5, .blank 5, false⟩)

def given (rows : List Row) : Known := rows.foldl assume nothing

theorem given_ok {vs rows} (h : holds (point vs) rows) : TrueAt (point vs) (given rows) := by
  refine List.foldlRecOn rows assume ?_ fun _ k r hr => assume_ok k ((holds_all _ _).mp h r hr)
  refine narrow_ok (narrow_ok ?_ (by simp [keeps, point_zero])) (by simp [keeps, point_zero])
  constructor <;> first | apply Table.all_blank | rfl

/-- A test that only contradictory facts pass. Each rule below makes one from its data, and perhaps
from other refutations, so that a certificate is a tree of rules. -/
structure Refutation where
  refutes : Known → Bool
  sound : ∀ {vs known}, refutes known → ¬ TrueAt (point vs) known

/-- A long chain of rules, each of which still lacks its last refutation. -/
def Steps (steps : List (Refutation → Refutation)) (last : Refutation) : Refutation :=
  steps.foldr (fun step rest => step rest) last

def negation : Row → Row
  | AtMost f c => Above f c
  | AtLeast f c => Below f c
  | Equals f c => Disj (Below f c) (Above f c)
  | Below f c => AtLeast f c
  | Above f c => AtMost f c
  | Conj a b => Disj (negation a) (negation b)
  | Disj a b => Conj (negation a) (negation b)
  | Always => Never
  | Whole _ | Never => Always

theorem either_way x r : meets x r ∨ meets x (negation r) := by
  induction r <;> simp only [negation, meets] <;> grind

theorem by_contradiction {vs known r} {p : Refutation} (e : p.refutes (assume known (negation r)))
    (h : TrueAt (point vs) known) : meets (point vs) r :=
  (either_way _ r).resolve_right fun m => p.sound e (assume_ok h m)

theorem implies n rows claim (p : Refutation)
    (e : p.refutes (assume (given rows) (negation claim))) :
    Every n fun vs => holds (point vs) rows → meets (point vs) claim :=
  every_intro _ _ fun _ h => by_contradiction e (given_ok h)

theorem infeasible n rows (p : Refutation) (e : p.refutes (given rows)) :
    Every n fun vs => ¬ holds (point vs) rows :=
  every_intro _ _ fun _ h => p.sound e (given_ok h)

end Facts
open Facts (Steps)

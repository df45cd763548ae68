sealed trait Term
case class Number(value: Int) extends Term
case class Sum(terms: List[Term]) extends Term

object Work extends App {
  def evaluate(term: Term): Int = term match {
    case Number(value) => value
    case Sum(terms) => terms.map(evaluate).sum
  }
  println(evaluate(Sum(for (i <- List(1, 2, 3) if i > 1) yield Number(i))))
}

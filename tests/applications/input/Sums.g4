grammar Sums;
file : (NAME '=' sum ';')* EOF;
sum : sum ('*' | '/') sum | sum ('+' | '-') sum | '(' sum ')' | NAME | NUMBER;
NAME : [a-z]+;
NUMBER : [0-9]+;
SPACE : [ \n]+ -> skip;

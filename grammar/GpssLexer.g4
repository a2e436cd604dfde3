// The tokens of GPSS statements and of PLUS procedures.
//
// GPSS has no reserved words in practice: `Exit TERMINATE` and `QUEUE Buffer` are both common. So
// every word is a NAME here, and the scanner in frontend/parse gives it its part in the statement.
// No input is a lexical error, because a comment without a semicolon may hold anything.
lexer grammar GpssLexer;

tokens {
  LABEL, VERB, OPERATOR_WORD, SNA_CLASS,
  PROCEDURE, EXPERIMENT, BEGIN, END, IF, THEN, ELSE, WHILE, DO, GOTO, RETURN, TEMPORARY, MATRIX
}

BLANKS  : [ \t\u000B\u000C\u00A0\u2000-\u200B\u202F\u2060\u3000\uFEFF]+ -> skip ;
NEWLINE : '\n' ;

NAME   : [\p{L}] [\p{L}\p{M}0-9_]* ;
NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+\-]? [0-9]+)? ;
STRING : '"' (~["\n] | '""')* '"'
       | [\u201C\u201D\u201E\u00AB] ~[\u201C\u201D\u201E\u00AB\u00BB"\n]* [\u201C\u201D\u00BB"] ;

// STAR is indirect addressing, and also multiplies where it can be nothing else.
STAR      : '*' ;
TIMES     : '#' | '\u00D7' ;
SLASH     : '/' ;
BACKSLASH : '\\' ;
MODULO    : '@' ;
POWER     : '^' ;
PLUS      : '+' ;
MINUS     : [\-\u2010-\u2015\u2212] ;

EQUAL            : '=' ;
EQUAL_WORD       : QUOTE E QUOTE ;
NOT_EQUAL        : '!=' | '/=' | QUOTE N E QUOTE ;
LESS             : '<'  | QUOTE L QUOTE ;
LESS_OR_EQUAL    : '<=' | QUOTE L E QUOTE ;
GREATER          : '>'  | QUOTE G QUOTE ;
GREATER_OR_EQUAL : '>=' | QUOTE G E QUOTE ;
AND              : '&'  | QUOTE [aA] N [dD] QUOTE ;
OR               : '|'  | QUOTE [oO] [rR] QUOTE ;

NOT              : '~'  | QUOTE N [oO] [tT] QUOTE ;

LPAREN    : '(' ;
RPAREN    : ')' ;
LBRACKET  : '[' ;
RBRACKET  : ']' ;
COMMA     : ',' ;
COLON     : ':' ;
SEMICOLON : ';' ;
DOLLAR    : '$' ;

OTHER : . ;

fragment QUOTE : ['`\u2018\u2019\u00B4] ;
fragment E : [eE] ;
fragment G : [gG] ;
fragment L : [lL] ;
fragment N : [nN] ;

// The rest of a comment, after its first slash. The scanner decides where one may start, since
// `P1/*2` is a division by an indirect address. A predicate would make ANTLR's runtime leak.
mode C_COMMENT;

BLOCK_COMMENT    : '*' COMMENT_TEXT '*'+ '/' -> mode(DEFAULT_MODE) ;
UNCLOSED_COMMENT : '*' COMMENT_TEXT '*'* EOF -> mode(DEFAULT_MODE) ;
LINE_COMMENT     : '/' ~'\n'*                -> mode(DEFAULT_MODE) ;

fragment COMMENT_TEXT : (~'*' | '*'+ ~[*/])* ;

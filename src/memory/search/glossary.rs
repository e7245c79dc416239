//! Everyday words of software work that mean the same, in Korean and English. A lesson is often
//! recorded in one language and met again in the other.

/// What a related word counts for, beside the word itself.
const SYNONYM: f32 = 0.5;
/// More, since it is the only way to a note in the other language.
const TRANSLATION: f32 = 0.9;

const GROUPS: &str = "\
deploy release rollout 배포 릴리스|test 테스트|build 빌드|commit 커밋|branch 브랜치|merge 머지 병합|push 푸시|review 리뷰 검토|\
database db 디비 데이터베이스|migration 마이그레이션|table 테이블|column 컬럼 칼럼|index 인덱스|query 쿼리|transaction 트랜잭션|schema 스키마|\
cache 캐시|server 서버|client 클라이언트|browser 브라우저|mobile 모바일|api endpoint 엔드포인트|request 요청|response 응답|field 필드|header 헤더|\
error exception 오류 에러 예외|fail 실패|log 로그|timeout 타임아웃|retry 재시도 재전송|duplicate twice 중복 이중|lock 잠금|queue 대기열|batch cron 배치 크론|\
login signin 로그인|logout 로그아웃|auth 인증|permission role 권한 역할|token 토큰|session 세션|cookie 쿠키|password 비밀번호 암호|secret credential 시크릿 비밀|admin 관리자 운영자|\
user 사용자 유저|customer member 고객 회원|account 계정|payment 결제|order 주문|refund 환불|price amount 가격 금액|product 상품|stock inventory 재고|shipping delivery 배송|coupon 쿠폰|discount 할인|\
delete remove 삭제 제거|save store 저장|update 수정 갱신 변경|create generate 생성|search 검색|sort 정렬|upload 업로드|download 다운로드|install 설치|send 발송 전송|convert 변환|validate 검증|\
config setting 설정|env environment 환경|variable 변수|prod production 운영 프로덕션|staging 스테이징|local 로컬|version 버전|dependency library package 의존성 라이브러리 패키지|\
file 파일|folder directory 폴더 디렉터리|path 경로|image photo 이미지 사진|email mail 메일 이메일|notification alert 알림|message 메시지|phone 전화 휴대폰|address 주소|\
date 날짜|timezone 시간대 타임존|korean hangul 한글 한국어|english 영어|encoding 인코딩|translation i18n 번역|docs documentation 문서|comment 주석|refactor 리팩터링 리팩토링|lint 린트|format 포맷 형식|type 타입|\
style css 스타일|button 버튼|screen page 화면 페이지|font 폰트 글꼴|color colour 색상|popup modal 팝업 모달|redirect 리다이렉트|webhook 웹훅|component 컴포넌트|render 렌더링|input 입력|\
memory 메모리|connection 커넥션 연결 접속|container docker 컨테이너 도커|kubernetes k8s 쿠버네티스|restart 재시작|rollback revert 롤백|backup 백업|port 포트|proxy 프록시|mock stub 모킹|script 스크립트|limit 제한 한도";

/// The words of every group that has this one, each with its weight.
pub fn related(word: &str, hangul: bool) -> impl Iterator<Item = (&'static str, f32)> {
    let inflects = move |entry: &str| match hangul {
        true => {
            !entry.is_ascii()
                && word.starts_with(entry)
                && (entry != "로그" || !word.starts_with("로그인"))
        }
        false => word
            .strip_prefix(entry.trim_end_matches('e'))
            .is_some_and(|rest| ["", "e", "s", "es", "ed", "ing", "ment", "ion"].contains(&rest)),
    };
    GROUPS
        .split('|')
        .filter(move |group| group.split(' ').any(inflects))
        .flat_map(|group| group.split(' '))
        .map(move |other| (other, if other.is_ascii() == hangul { TRANSLATION } else { SYNONYM }))
}

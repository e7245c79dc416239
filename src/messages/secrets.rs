//! The kinds of secret, as they are named in place of the value.

messages! {
    private_key
        "a private key"
        "개인 키";
    aws_key
        "an AWS access key"
        "AWS 액세스 키";
    google_key
        "a Google API key"
        "Google API 키";
    github_token
        "a GitHub token"
        "GitHub 토큰";
    gitlab_token
        "a GitLab token"
        "GitLab 토큰";
    api_key
        "an API key"
        "API 키";
    stripe_key
        "a Stripe key"
        "Stripe 키";
    payment_key
        "a payment key"
        "결제 키";
    slack_token
        "a Slack token"
        "Slack 토큰";
    npm_token
        "an npm token"
        "npm 토큰";
    pypi_token
        "a PyPI token"
        "PyPI 토큰";
    hugging_face_token
        "a Hugging Face token"
        "Hugging Face 토큰";
    sendgrid_key
        "a SendGrid key"
        "SendGrid 키";
    signed_token
        "a signed token"
        "서명된 토큰";
    bearer_token
        "a bearer token"
        "Bearer 토큰";
    password_in_url
        "a password in a URL"
        "URL 속 비밀번호";
    password_or_token
        "a password or token"
        "비밀번호 또는 토큰";
    line_is_hidden(kind)
        "[a line with {kind} is not shown]"
        "[{kind} 포함, 이 줄은 표시하지 않음]";
}
